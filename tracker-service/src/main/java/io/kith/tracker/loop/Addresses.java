package io.kith.tracker.loop;

import io.kith.protocol.rpc.ServiceAddress;
import io.kith.service.calls.Remote;
import io.kith.service.settings.SettingException;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.grpc.server.lifecycle.GrpcServerLifecycle;
import org.springframework.stereotype.Component;

/** Where the services are, as this tracker calls them and as it tells agents to. */
@Component
public final class Addresses {
    private static final String OWN_PORT = ":0";

    final ServiceAddress socialGraph;
    final ServiceAddress publicLedger;
    final ServiceAddress publicSocialGraph;

    private final ServiceAddress ledger;
    private final ServiceAddress publicTracker;
    private final ServiceAddress replica;
    private final ObjectProvider<GrpcServerLifecycle> server;

    Addresses(Environment environment, ObjectProvider<GrpcServerLifecycle> server) {
        this.server = server;
        socialGraph = setting(environment, "kith.social-graph");
        ledger = setting(environment, "kith.ledger");
        publicLedger = setting(environment, "kith.public.ledger");
        publicSocialGraph = setting(environment, "kith.public.social-graph");
        publicTracker = setting(environment, "kith.public.tracker");
        replica = setting(environment, "kith.replica");
    }

    public ServiceAddress socialGraph() {
        return socialGraph;
    }

    public ServiceAddress ledger() {
        return ledger;
    }

    public ServiceAddress publicTracker() {
        return bound(publicTracker);
    }

    /** Where other replicas reach this one. They are all reached with the same TLS settings. */
    public ServiceAddress replica() {
        return bound(replica);
    }

    private ServiceAddress bound(ServiceAddress address) {
        String target = address.getTarget();
        if (!target.endsWith(OWN_PORT)) {
            return address;
        }
        String host = target.substring(0, target.length() - OWN_PORT.length());
        return address.toBuilder()
                .setTarget(host + ":" + server.getObject().getPort())
                .build();
    }

    private static ServiceAddress setting(Environment environment, String name) {
        ServiceAddress address =
                Binder.get(environment).bindOrCreate(name, Remote.class).address();
        if (!address.getTarget().matches("[^/\\s]+:[0-9]{1,5}")) {
            throw new SettingException(name + ".target must be host:port, and is '" + address.getTarget() + "'");
        }
        return address;
    }
}
