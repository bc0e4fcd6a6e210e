import io.kith.agent.Invite;
import io.kith.agent.Kith;
import io.kith.agent.Room;
import io.kith.agent.RoomEvent;
import io.kith.agent.RoomOptions;
import io.kith.agent.Snapshot;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A member that streams, saves while it is the host, and logs what it hears. It leaves when its input ends.
 *
 * <p>Usage: {@code Player PORT PUBLIC_PORT [INVITE]}. Each line starts with the monotonic clock, which all processes of
 * a machine share.
 */
public final class Player {
    private static volatile boolean hosting;
    private static volatile long saves;

    public static void main(String[] args) throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        RoomOptions options = RoomOptions.defaults()
                .withListenAddress(new InetSocketAddress(loopback, Integer.parseInt(args[0])))
                .withPublicAddress(new InetSocketAddress(loopback, Integer.parseInt(args[1])));
        ScheduledExecutorService frames = Executors.newSingleThreadScheduledExecutor();
        try (Room room = args.length == 2 ? Kith.host(options) : Kith.join(Invite.parse(args[2]), options)) {
            log("in", room.player(), room.invite().text());
            room.onUpdate(update -> log("update", update.from(), update.sequence()));
            room.onEvent(event -> {
                if (event instanceof RoomEvent.HostChanged changed) {
                    saves = changed.snapshot().map(Player::count).orElse(0L);
                    hosting = changed.host().equals(room.player());
                    log("host", changed.host(), saves);
                }
            });
            frames.scheduleAtFixedRate(() -> room.publish("state", new byte[64]), 0, 50, TimeUnit.MILLISECONDS);
            frames.scheduleAtFixedRate(() -> save(room), 0, 200, TimeUnit.MILLISECONDS);
            System.in.readAllBytes();
            frames.shutdownNow();
            log("leaving", room.player(), saves);
        }
    }

    private static void save(Room room) {
        if (hosting) {
            long count = ++saves;
            room.saveSnapshot(ByteBuffer.allocate(1000).putLong(count).array())
                    .thenRun(() -> log("acknowledged", room.player(), count));
        }
    }

    private static long count(Snapshot snapshot) {
        return ByteBuffer.wrap(snapshot.state()).getLong();
    }

    private static void log(String what, String player, Object value) {
        System.out.println(System.nanoTime() + " " + what + " " + player + " " + value);
    }
}
