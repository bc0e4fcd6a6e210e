package tracking;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.grpc.ManagedChannel;
import io.grpc.stub.StreamObserver;
import io.kith.agent.session.DeadReckoning;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Hello;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.rpc.TrackerGrpc;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import measure.Deployment;

/** One player's stream to the tracker. It reports when an agent would. Only the load's gRPC thread may use it. */
public final class Walker implements StreamObserver<ToAgent> {
    private static final long HEARTBEAT_NANOS = seconds(3);
    private static final long OFFERS_NANOS = seconds(10);
    private static final int COPY_BYTES_PER_SECOND = 11_000;

    /** Completes with its member number, or fails with the refusal. */
    public final CompletableFuture<Integer> welcomed = new CompletableFuture<>();

    private final StreamObserver<FromAgent> toTracker;
    private final DeadReckoning whereabouts = new DeadReckoning();
    private Consumer<ToAgent> listener = message -> {};
    private long sentAt;
    private long offersAt = System.nanoTime() + ThreadLocalRandom.current().nextLong(OFFERS_NANOS);
    private boolean ended;

    public Walker(Deployment deployment, ManagedChannel connection, String world, String player, double radius) {
        long nowMillis = System.currentTimeMillis();
        String ticket = deployment.notary.ticket(TicketClaims.newBuilder()
                .setWorld(world)
                .setPlayer(player)
                .setIssuedAtMillis(nowMillis)
                .setExpiresAtMillis(nowMillis + 300_000)
                .build());
        whereabouts.setRadii(radius, radius);
        toTracker = TrackerGrpc.newStub(connection).play(this);
        toTracker.onNext(FromAgent.newBuilder()
                .setHello(Hello.newBuilder()
                        .setTicket(ticket)
                        .setPublicKey(randomBytes(32))
                        .setSharing(Sharing.SHARING_ANYONE))
                .setSpareBytesPerSecond(ThreadLocalRandom.current().nextInt(8) * COPY_BYTES_PER_SECOND)
                .build());
    }

    static ByteString randomBytes(int count) {
        byte[] bytes = new byte[count];
        ThreadLocalRandom.current().nextBytes(bytes);
        return ByteString.copyFrom(bytes);
    }

    public void listen(Consumer<ToAgent> newListener) {
        listener = newListener;
    }

    public boolean isPlaying() {
        return welcomed.isDone() && !ended;
    }

    void moveTo(double x, double y, long now) {
        whereabouts.moveTo(x, y, 0, now);
    }

    /** Returns whether it sent one. */
    boolean reportIfDue(long now) {
        if (!isPlaying() || (now - sentAt < HEARTBEAT_NANOS && !whereabouts.isDue(true, now))) {
            return false;
        }
        FromAgent.Builder report = FromAgent.newBuilder();
        whereabouts.write(report, false, now);
        if (now >= offersAt) {
            offersAt = now + OFFERS_NANOS;
            report.setWantOffers(2 * COPY_BYTES_PER_SECOND);
        }
        send(report);
        return true;
    }

    public void send(FromAgent.Builder report) {
        sentAt = System.nanoTime();
        toTracker.onNext(report.build());
    }

    @Override
    public void onNext(ToAgent message) {
        if (message.hasWelcome()) {
            welcomed.complete(message.getWelcome().getMember());
        }
        listener.accept(message);
    }

    @Override
    public void onError(Throwable failure) {
        ended = true;
        welcomed.completeExceptionally(failure);
    }

    @Override
    public void onCompleted() {
        ended = true;
    }
}
