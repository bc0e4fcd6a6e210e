package io.kith.agent.session;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.Path;
import io.kith.agent.core.Agent;
import io.kith.protocol.Endpoints;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Bridge;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.time.TokenBucket;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Decides when a message goes to the tracker. Each costs far more in framing than in content, so only what is urgent
 * starts one, and everything else rides along.
 */
final class Reporter {
    private static final long HEARTBEAT_NANOS = seconds(3);
    private static final long CHECK_NANOS = millis(50);
    private static final long COORDINATE_NANOS = seconds(5);

    /** A change in spare capacity that other players should hear of soon: this share of it, and this much. */
    private static final double NOTABLE_SHARE = 0.3;

    private static final int NOTABLE_BYTES_PER_SECOND = 16_000;
    private static final double EARNED_SHARE = 0.1;
    private static final long SPARE_SPACING_NANOS = millis(250);

    final DeadReckoning whereabouts = new DeadReckoning();
    final TrafficReport traffic = new TrafficReport();

    private final Services services;
    private final TokenBucket allowance = new TokenBucket(15, 5);
    private final Map<Integer, Bridge> bridges = new LinkedHashMap<>();
    private int wantedOffers;
    private boolean scarce;
    private boolean fresh;
    private long checkAt;
    private long sentAt;
    private int toldSpare;
    private int toldYieldable;
    private boolean toldCapped;
    private Set<InetSocketAddress> toldAddresses = Set.of();
    private long toldCoordinateAt = Nanos.LONG_AGO;

    Reporter(Services services) {
        this.services = services;
    }

    void wantOffers(int bytesPerSecond, boolean areScarce) {
        wantedOffers = bytesPerSecond;
        scarce = areScarce;
    }

    void bridge(Bridge bridge) {
        if (bridges.size() < Limits.RECEIVERS) {
            bridges.merge(
                    bridge.getRelay(),
                    bridge,
                    (earlier, later) -> earlier.toBuilder()
                            .addAllReceivers(later.getReceiversList().stream()
                                    .filter(member ->
                                            !earlier.getReceiversList().contains(member))
                                    .toList())
                            .build());
        }
    }

    /** A new stream has opened, perhaps to a tracker that knows nothing of us. */
    void restart() {
        fresh = true;
        toldYieldable = 0;
        toldCapped = false;
        whereabouts.forgetTold();
        toldCoordinateAt = Nanos.LONG_AGO;
    }

    /** Looks at the player's whereabouts at the next {@link #advance}, without waiting for the regular check. */
    void checkNow() {
        checkAt = 0;
    }

    void advance(Agent agent, long now) {
        boolean asking = fresh || wantedOffers > 0 || !bridges.isEmpty();
        if (!asking && now < checkAt) {
            return;
        }
        checkAt = now + CHECK_NANOS;
        if ((asking || isDue(agent, now)) && allowance.take(1, now)) {
            send(FromAgent.newBuilder(), agent, now);
        }
    }

    void sayGoodbye(Agent agent, long now) {
        send(FromAgent.newBuilder().setGoodbye(true), agent, now);
    }

    /** By its own count, since asking a relay to prefer a player who has lent nothing would only be refused. */
    private static boolean hasEarned(Agent agent) {
        long taken = agent.outbox().streams().stream()
                .mapToLong(stream -> stream.bytes(Path.RELAYED))
                .sum();
        return agent.relay().lentBytes() > EARNED_SHARE * taken;
    }

    private boolean isDue(Agent agent, long now) {
        int spare = agent.relay().spareBytesPerSecond();
        boolean notable = Math.abs(spare - toldSpare)
                >= Math.max(NOTABLE_BYTES_PER_SECOND, NOTABLE_SHARE * Math.max(spare, toldSpare));
        return now - sentAt >= (notable ? SPARE_SPACING_NANOS : HEARTBEAT_NANOS)
                || whereabouts.isDue(agent.outbox().isAnyoneApproaching(), now)
                || traffic.isDue(now)
                || agent.hearing().isCapped() != toldCapped
                || !toldAddresses.equals(agent.mesh().presence().addresses());
    }

    private void send(FromAgent.Builder report, Agent agent, long now) {
        if (whereabouts.isAppearing()) {
            // A player may appear in a crowd. Offers that come with its neighbours save it a round trip.
            agent.outbox().streams().forEach(stream -> wantOffers(2 * stream.copyBytesPerSecond(), false));
        }
        whereabouts.write(report, fresh, now);
        int spare = agent.relay().spareBytesPerSecond();
        if (fresh || spare != toldSpare) {
            report.setSpareBytesPerSecond(spare);
            toldSpare = spare;
        }
        int yieldable = agent.relay().yieldableBytesPerSecond();
        if (yieldable != toldYieldable) {
            report.setYieldableBytesPerSecond(yieldable);
            toldYieldable = yieldable;
        }
        report.setWantYieldable(wantedOffers > 0 && scarce && hasEarned(agent));
        if (now - toldCoordinateAt >= COORDINATE_NANOS) {
            report.setCoordinate(agent.mesh().station().coordinate().pack());
            toldCoordinateAt = now;
        }
        Set<InetSocketAddress> addresses = agent.mesh().presence().addresses();
        if (fresh || !addresses.equals(toldAddresses)) {
            report.getOwnAddressesBuilder()
                    .addAllAddresses(addresses.stream().map(Endpoints::of).toList());
            toldAddresses = addresses;
        }
        if (agent.hearing().isCapped() != toldCapped) {
            toldCapped = !toldCapped;
            report.setWantsRemoteness(toldCapped);
        }
        traffic.write(report, agent.outbox(), now);
        services.report(report.setWantOffers(wantedOffers)
                .addAllBridges(bridges.values())
                .build());
        wantedOffers = 0;
        bridges.clear();
        fresh = false;
        sentAt = now;
    }
}
