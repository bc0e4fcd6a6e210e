package bounds;

import static io.kith.protocol.Limits.RECEIVERS;
import static io.kith.protocol.Limits.WORLD_PLAYERS;
import static io.kith.protocol.time.Nanos.seconds;

import io.grpc.ManagedChannel;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Motion;
import io.kith.tracker.TrackerApplication;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import measure.Deployment;
import tools.jackson.databind.json.JsonMapper;
import tracking.Throng;
import tracking.Walker;

/** Fills a world, a hundred streams to a connection, and then brings one more player and one receiver too many. */
public final class FullWorld {
    private static final String WORLD = "full";
    private static final int ON_A_CONNECTION = 100;

    /** Each player is heard from once in 5 s. */
    private static final int SLICES = 100;

    private static final long SLICE_MILLIS = 50;

    private final Deployment deployment;
    private final Refusals refusals;
    private final List<Walker> walkers = new ArrayList<>();
    private final List<ManagedChannel> connections = new ArrayList<>();
    private int slice;

    public FullWorld(Deployment deployment, Refusals refusals) {
        this.deployment = deployment;
        this.refusals = refusals;
    }

    public void tryAll() throws IOException {
        deployment.rest.putWorld(WORLD, Throng.RADIUS);
        deployment.loop.scheduleAtFixedRate(this::keepAlive, 0, SLICE_MILLIS, TimeUnit.MILLISECONDS);
        for (int joined = 0; joined < WORLD_PLAYERS; joined += ON_A_CONNECTION) {
            join(ON_A_CONNECTION);
        }
        refusals.time(
                "worldPlayers",
                "50000",
                Refusals.thrownBy(() -> join(1)),
                () -> deployment.onLoop(
                        () -> walkers.stream().filter(Walker::isPlaying).count() == WORLD_PLAYERS));

        deployment.loop.execute(() -> walkers.subList(0, RECEIVERS + 2)
                .forEach(walker -> walker.send(FromAgent.newBuilder().setMotion(Motion.getDefaultInstance()))));
        LockSupport.parkNanos(seconds(3));
        URI first = deployment.rest.endpoints().tracker().resolve("/v1/worlds/" + WORLD + "/players/player-0");
        int receivers = JsonMapper.shared()
                .readTree(deployment.rest.get(first))
                .required("receivers")
                .size();
        refusals.report().check("receivers", "refused", receivers == RECEIVERS);
    }

    private void join(int count) {
        ManagedChannel connection = deployment.connect(TrackerApplication.SERVICE);
        connections.add(connection);
        List<Walker> added = deployment.onLoop(() -> {
            IntStream.range(0, count)
                    .forEach(unused -> walkers.add(
                            new Walker(deployment, connection, WORLD, "player-" + walkers.size(), Throng.RADIUS)));
            return List.copyOf(walkers.subList(walkers.size() - count, walkers.size()));
        });
        added.forEach(walker -> walker.welcomed.join());
    }

    private void keepAlive() {
        for (int player = slice++ % SLICES; player < walkers.size(); player += SLICES) {
            if (walkers.get(player).isPlaying()) {
                walkers.get(player).send(FromAgent.newBuilder());
            }
        }
    }
}
