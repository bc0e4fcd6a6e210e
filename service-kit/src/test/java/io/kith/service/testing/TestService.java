package io.kith.service.testing;

import io.grpc.ClientInterceptors;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.stub.MetadataUtils;
import io.kith.protocol.ticket.Notary;
import io.kith.service.RunningService;
import io.kith.service.Service;
import io.kith.service.grpc.Authorization;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A service on free ports with known keys, and the clients that a test needs to call it. */
public final class TestService implements AutoCloseable {
    public static final String API_KEY = "an-api-key-only-for-tests";
    public static final String READ_ONLY_KEY = "a-read-only-key-only-for-tests";
    public static final String SIGNING_KEY = "a-signing-key-that-is-only-for-tests";
    public static final Notary NOTARY = new Notary(List.of(SIGNING_KEY));

    private final RunningService running;
    private ManagedChannel channel;

    private TestService(RunningService running) {
        this.running = running;
    }

    /** Starting takes seconds, so keep one for all of a module's tests. */
    public static TestService start(Service service, Map<String, ?> moreSettings) {
        Map<String, Object> settings = new HashMap<>(Map.of(
                "server.port", 0,
                "spring.grpc.server.port", 0,
                "kith.api-keys", API_KEY,
                "kith.read-only-keys", READ_ONLY_KEY,
                "kith.signing-keys", SIGNING_KEY));
        if (service.parts().contains(Service.Part.DATABASE)) {
            settings.putAll(TestDatabase.shared().settings());
        }
        settings.putAll(moreSettings);
        return new TestService(service.start(settings));
    }

    public RunningService running() {
        return running;
    }

    public Rest rest() {
        return new Rest("http://127.0.0.1:" + running.httpPort(), API_KEY);
    }

    /** A channel whose calls bear a token or the service credential. */
    public synchronized io.grpc.Channel grpc(String credential) {
        if (channel == null) {
            channel = Grpc.newChannelBuilderForAddress(
                            "127.0.0.1", running.grpcPort(), InsecureChannelCredentials.create())
                    .build();
        }
        return ClientInterceptors.intercept(
                channel, MetadataUtils.newAttachHeadersInterceptor(Authorization.bearing(credential)));
    }

    @Override
    public synchronized void close() {
        if (channel != null) {
            channel.shutdownNow();
        }
        running.close();
    }
}
