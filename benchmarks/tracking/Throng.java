package tracking;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.grpc.ManagedChannel;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.time.Nanos;
import io.kith.tracker.TrackerApplication;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import measure.Deployment;

/** A crowd in one world. Each player has a connection of its own. */
public final class Throng implements AutoCloseable {
    public static final double RADIUS = 20;

    /** Each player moves once in 100 ms. */
    private static final int SLICES = 20;

    private static final long SLICE_MILLIS = 5;
    private static final int JOINS_AT_ONCE = 128;
    private static final long APPEARANCE_NANOS = millis(1);

    private final Deployment deployment;
    private final String world;
    private final Routes routes;
    private final List<Walker> walkers = new ArrayList<>();
    private final List<ManagedChannel> connections = new ArrayList<>();

    private final long startedAt = System.nanoTime();
    private final Future<?> frames;
    private volatile double scale = 1;
    private volatile long appearingFrom = Nanos.NEVER;
    private int slice;
    private long reports;
    private long pushes;

    /** The messages so far, each way. */
    public record Messages(long reports, long pushes) {}

    /** Returns once they have all been welcomed, and have then appeared one after another. */
    public Throng(Deployment deployment, String world, Routes routes) {
        this.deployment = deployment;
        this.world = world;
        this.routes = routes;
        deployment.rest.putWorld(world, RADIUS);
        frames = deployment.loop.scheduleAtFixedRate(this::move, 0, SLICE_MILLIS, TimeUnit.MILLISECONDS);
        connect(routes.players(), "player-", walker -> {
            walker.listen(message -> pushes++);
            walkers.add(walker);
        });
        appearingFrom = System.nanoTime();
        LockSupport.parkNanos(routes.players() * APPEARANCE_NANOS);
    }

    /** Shrinks the map until everyone is within a tenth of the radius of one spot. They go on wandering there. */
    public void gather() {
        scale = 1e-3;
    }

    /** The share of the players who are walking now. The others are pausing between walks. */
    public double movingShare() {
        return deployment.onLoop(() -> {
            long now = System.nanoTime();
            return IntStream.range(0, size())
                            .filter(player -> place(player, now).x()
                                    != place(player, now + millis(100)).x())
                            .count()
                    / (double) size();
        });
    }

    public Messages messages() {
        return deployment.onLoop(() -> new Messages(reports, pushes));
    }

    public boolean areAllPlaying() {
        return deployment.onLoop(() -> walkers.stream().allMatch(Walker::isPlaying));
    }

    @Override
    public void close() {
        frames.cancel(false);
        deployment.onLoop(() -> {
            walkers.forEach(walker -> walker.send(FromAgent.newBuilder().setGoodbye(true)));
            return walkers.size();
        });
        LockSupport.parkNanos(seconds(2));
        connections.forEach(ManagedChannel::shutdownNow);
    }

    void connect(int count, String prefix, Consumer<Walker> joining) {
        List<CompletableFuture<Integer>> welcomes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (i >= JOINS_AT_ONCE) {
                welcomes.get(i - JOINS_AT_ONCE).join();
            }
            ManagedChannel connection = deployment.connect(TrackerApplication.SERVICE);
            connections.add(connection);
            String player = prefix + i;
            welcomes.add(deployment.onLoop(() -> {
                Walker walker = new Walker(deployment, connection, world, player, RADIUS);
                joining.accept(walker);
                return walker.welcomed;
            }));
        }
        welcomes.forEach(CompletableFuture::join);
    }

    int size() {
        return walkers.size();
    }

    Walker walker(int player) {
        return walkers.get(player);
    }

    Routes.Place place(int player, long now) {
        return routes.locate(player, now - startedAt);
    }

    private void move() {
        long now = System.nanoTime();
        for (int player = slice++ % SLICES; player < walkers.size(); player += SLICES) {
            Routes.Place place = place(player, now);
            Walker walker = walkers.get(player);
            if (now - player * APPEARANCE_NANOS >= appearingFrom) {
                walker.moveTo(scale * place.x(), scale * place.y(), now);
            }
            reports += walker.reportIfDue(now) ? 1 : 0;
        }
    }
}
