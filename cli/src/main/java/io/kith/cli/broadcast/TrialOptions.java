package io.kith.cli.broadcast;

import io.kith.cli.simulate.Allowed;
import io.kith.protocol.Limits;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.time.Nanos;
import io.kith.simulator.broadcast.Protocol;
import io.kith.simulator.broadcast.StudyPage;
import io.kith.simulator.broadcast.Trial;
import io.kith.simulator.workload.InputException;
import io.kith.simulator.workload.RoundTripUnit;
import io.kith.simulator.workload.Uplinks;
import io.kith.simulator.workload.Workload;
import io.kith.simulator.workload.WorkloadBuilder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape a run. */
final class TrialOptions {
    private static final int ONE_WAY_MILLIS = 25;
    /** Each simulated player keeps the events of the last 15 s, about a kilobyte for each. */
    private static final int MOST_PLAYERS = Limits.WORLD_PLAYERS / 5;

    private enum Mode {
        ANYONE,
        NOBODY
    }

    @Option(names = "--players", paramLabel = "N", description = "The world's size. Default: ${DEFAULT-VALUE}.")
    private int players = 500;

    @Option(
            names = "--protocol",
            paramLabel = "NAME",
            description = "default (what Kith ships), flood, probabilistic, fixed-probability or fixed-fanout.")
    private String protocol = Protocol.DEFAULT.label();

    @Option(
            names = "--probability",
            paramLabel = "P",
            description = "For probabilistic and fixed-probability. Default: " + StudyPage.USUAL_PROBABILITY + ".")
    private @Nullable Double probability;

    @Option(
            names = "--duration",
            paramLabel = "SECONDS",
            description = "How long events come. Default: ${DEFAULT-VALUE}.")
    private double seconds = 20;

    @Option(
            names = "--event-rate",
            paramLabel = "N",
            description = "The world's events a second. Default: ${DEFAULT-VALUE}.")
    private double perSecond = 10;

    @Option(names = "--event-bytes", paramLabel = "BYTES", description = "An event's size. Default: ${DEFAULT-VALUE}.")
    private int payloadBytes = 200;

    @Option(names = "--loss", paramLabel = "SHARE", description = "The share of packets lost on each hop. Default: 0.")
    private double loss;

    @Option(
            names = "--crash",
            paramLabel = "SHARE",
            description =
                    "The share of players who crash at once, halfway through: those with the most links. Default: 0.")
    private double crash;

    @Option(
            names = "--droppers",
            paramLabel = "SHARE",
            description = "The share of players who offer their uplink and then forward nothing. Default: 0.")
    private double droppers;

    @Option(
            names = "--free-riders",
            paramLabel = "SHARE",
            description = "The share of players who lend nothing. Default: 0.")
    private double freeRiders;

    @Option(
            names = "--uplink",
            paramLabel = "KBPS",
            description = "One uplink for every player, a mix such as 512:20,1000:60,2000:20 (the default), or modern.")
    private String uplinks = "paper";

    @Option(names = "--address-sharing", paramLabel = "MODE", description = "anyone (the default) or nobody.")
    private String sharing = "anyone";

    @Option(
            names = "--opt-out",
            paramLabel = "SHARE",
            description = "The share of players who show their address to nobody. Default: 0.")
    private double optOut;

    @Option(
            names = "--rtt",
            paramLabel = "FILE",
            description = "A square matrix of round-trip times. Without it, every hop takes " + ONE_WAY_MILLIS + " ms.")
    private @Nullable Path roundTrips;

    @Option(names = "--rtt-unit", paramLabel = "ms|s", description = "The matrix's unit. Default: ms.")
    private @Nullable String roundTripUnit;

    @Option(names = "--seed", paramLabel = "N", description = "Fixes every random choice. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    Trial trial() {
        Protocol chosen = Allowed.oneOf("--protocol", protocol, Protocol.values());
        if (probability != null && !chosen.hasProbability()) {
            throw new InputException("--probability goes with --protocol probabilistic or fixed-probability");
        }
        return new Trial(
                chosen,
                Allowed.share("--probability", probability == null ? StudyPage.USUAL_PROBABILITY : probability),
                world((int) Allowed.within("--players", players, 2, MOST_PLAYERS)),
                load(),
                faults(),
                seed);
    }

    Trial.World world(int size) {
        WorkloadBuilder builder = Workload.builder()
                .seed(seed)
                .crowdSize(size)
                .durationSeconds(1)
                .uplinks(Uplinks.parse(uplinks))
                .optOutShare(optOut);
        if (roundTrips != null) {
            builder.roundTrips(
                    roundTrips,
                    roundTripUnit == null ? null : Allowed.oneOf("--rtt-unit", roundTripUnit, RoundTripUnit.values()));
        } else if (roundTripUnit != null) {
            throw new InputException("--rtt-unit goes with --rtt");
        }
        Workload workload = builder.build();
        return new Trial.World(
                workload.players(),
                roundTrips == null ? (from, to) -> Nanos.millis(ONE_WAY_MILLIS) : workload.delays()::oneWayNanos,
                Sharing.valueOf("SHARING_" + Allowed.oneOf("--address-sharing", sharing, Mode.values())));
    }

    private Trial.Load load() {
        double worldLimit = EventLimits.WORLD_EVENTS_PER_WINDOW * 1000.0 / EventLimits.WINDOW_MILLIS;
        double events = Allowed.within("--duration", seconds, 1, 3600)
                * Allowed.within("--event-rate", perSecond, 0.01, worldLimit);
        return new Trial.Load((int) Math.ceil(events), perSecond, (int) Allowed.within(
                "--event-bytes", payloadBytes, Trial.Load.SMALLEST_PAYLOAD_BYTES, EventLimits.PAYLOAD_BYTES));
    }

    private Trial.Faults faults() {
        if (Allowed.share("--droppers", droppers) + Allowed.share("--free-riders", freeRiders) > 1) {
            throw new InputException(
                    "No player is both a dropper and a free rider, so the two shares add up to 1 at most");
        }
        return new Trial.Faults(Allowed.share("--loss", loss), Allowed.share("--crash", crash), droppers, freeRiders);
    }
}
