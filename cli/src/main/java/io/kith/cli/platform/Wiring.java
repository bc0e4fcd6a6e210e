package io.kith.cli.platform;

import io.kith.gateway.GatewayApplication;
import io.kith.ledger.LedgerApplication;
import io.kith.service.Service;
import io.kith.social.SocialGraphApplication;
import io.kith.tracker.TrackerApplication;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What each of the four services is told, and where they will be found.
 *
 * @param settings callers come before those whom they call, which is the order to stop in
 */
public record Wiring(Map<Service, Map<String, Object>> settings, Endpoints endpoints) {
    /** {@code shared} is given to all four. */
    static Wiring of(Ports ports, Exposure exposure, Secrets secrets, Map<String, Object> shared) throws IOException {
        Map<String, Object> gateway = listening(ports.gateway(), shared);
        gateway.put("kith.gateway.port", ports.gateway().players());
        gateway.put("kith.gateway.public-addresses", exposure.host());
        // There is no other gateway for its players to be moved to.
        gateway.put("kith.gateway.drain-timeout", "0s");
        gateway.putAll(exposure.inside("kith.tracker", ports.tracker()));
        gateway.putAll(exposure.inside("kith.ledger", ports.ledger()));

        Map<String, Object> tracker = listening(ports.tracker(), shared);
        tracker.putAll(exposure.inside("kith.social-graph", ports.socialGraph()));
        tracker.putAll(exposure.inside("kith.ledger", ports.ledger()));
        tracker.putAll(exposure.inside("kith.replica", ports.tracker()));
        tracker.putAll(exposure.outside("kith.public.tracker", ports.tracker()));
        tracker.putAll(exposure.outside("kith.public.ledger", ports.ledger()));
        tracker.putAll(exposure.outside("kith.public.social-graph", ports.socialGraph()));

        Map<Service, Map<String, Object>> settings = new LinkedHashMap<>();
        settings.put(GatewayApplication.SERVICE, gateway);
        settings.put(TrackerApplication.SERVICE, tracker);
        settings.put(LedgerApplication.SERVICE, listening(ports.ledger(), shared));
        settings.put(SocialGraphApplication.SERVICE, listening(ports.socialGraph(), shared));
        return new Wiring(
                settings,
                new Endpoints(
                        exposure.url(ports.tracker()),
                        exposure.url(ports.socialGraph()),
                        exposure.url(ports.ledger()),
                        exposure.url(ports.gateway()),
                        secrets.inUse(KeyKind.API),
                        secrets.inUse(KeyKind.READ_ONLY)));
    }

    private static Map<String, Object> listening(Ports.Pair ports, Map<String, Object> shared) {
        Map<String, Object> settings = new HashMap<>(shared);
        settings.put("spring.main.log-startup-info", false);
        // The gateway is quicker to start than the tracker, and would warn of its absence every time.
        settings.put("logging.level.io.kith.gateway.trackers", "error");
        settings.put("server.port", ports.http());
        settings.put("spring.grpc.server.port", ports.players());
        return settings;
    }

    /** The settings hold the database's password. */
    @Override
    public String toString() {
        return "Wiring[" + endpoints + "]";
    }
}
