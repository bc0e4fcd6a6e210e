import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Queue;
import java.util.Scanner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/** The drill's Java game, which embeds the agent. {@code run} says what each game reads and prints. */
public final class Game {
    private static final long FRAME_NANOS = 1_000_000_000 / 60;

    private record Delay(String from, double millis) {}

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        try (Peer peer = Kith.join(in.nextLine(), JoinOptions.defaults().withUplinkKbps(20_000))) {
            System.out.println("joined");
            double start = Double.parseDouble(in.next());
            double end = Double.parseDouble(in.next());
            Queue<Delay> delays = new ConcurrentLinkedQueue<>();
            peer.onUpdate(update -> {
                double sent = stamp(update.payload()).getDouble();
                if (sent >= start) {
                    delays.add(new Delay(update.from(), 1000 * (now() - sent)));
                }
            });
            while (now() < end) {
                peer.moveTo(0, 0);
                peer.publish("state", stamp(new byte[1000]).putDouble(now()).array());
                LockSupport.parkNanos(FRAME_NANOS);
            }
            delays.forEach(delay -> System.out.println(delay.from() + " " + delay.millis()));
            System.out.println("played");
            // Goes on publishing, for the games that come later.
            while (true) {
                peer.publish("state", new byte[1000]);
                LockSupport.parkNanos(FRAME_NANOS / 2);
            }
        }
    }

    private static ByteBuffer stamp(byte[] payload) {
        return ByteBuffer.wrap(payload).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static double now() {
        return System.nanoTime() / 1e9;
    }
}
