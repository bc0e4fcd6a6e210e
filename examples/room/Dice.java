import io.kith.agent.Invite;
import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Room;
import io.kith.agent.RoomEvent;
import io.kith.agent.RoomOptions;
import io.kith.agent.RoomRules;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * One player of a co-op game with no server. Everyone throws dice toward a shared total, which the host keeps.
 *
 * <p>Usage: {@code Dice NAME [INVITE]}. With no invite it hosts. A player named Mallory sooner or later throws a nine.
 */
public final class Dice {
    private static final int PLAYERS = 5;
    private static final int TARGET = 150;
    private static final int FRAME_MILLIS = 50;
    private static final int FRAMES_PER_THROW = 10;

    private final String name;
    private final Room room;
    private final Random random = new Random();
    private final Map<String, String> names = new HashMap<>();
    private final Set<String> heard = new HashSet<>();
    private boolean hosting;
    private boolean over;
    private int total;

    private Dice(String name, Room room) {
        this.name = name;
        this.room = room;
        room.onEvent(this::onEvent);
        room.onUpdate(update -> heard.add(update.from()));
        room.onJoinRequest(request -> request.answer(!request.subject().name().isEmpty()));
        room.onCheck(check -> check.answer(isFair(check.subject().outcome())));
        room.onBroadcast(news -> finish("the table has won, and I had streams from " + heard.size() + " others"));
        room.onEnd(cause -> finish(cause.getMessage()));
    }

    public static void main(String[] args) throws InterruptedException {
        // With polling, every callback runs on this thread, so the game needs no locks.
        RoomOptions options = RoomOptions.defaults()
                .withName(args[0])
                .withAgent(JoinOptions.defaults().withPolling().withTimeout(Duration.ofSeconds(60)));
        RoomRules rules = RoomRules.defaults().withCheckedKinds(List.of("throw"));
        try (Room room = args.length == 1 ? Kith.host(options, rules) : Kith.join(Invite.parse(args[1]), options)) {
            if (args.length == 1) {
                // Whoever has this can ask to join, and will see every member's IP address.
                System.out.println(room.invite().text());
            }
            new Dice(args[0], room).play();
        }
    }

    private void play() throws InterruptedException {
        for (int frame = 0; !over; frame += names.size() < PLAYERS ? 0 : 1) {
            room.poll();
            room.publish("state", ByteBuffer.allocate(Integer.BYTES).putInt(frame).array());
            if (frame % FRAMES_PER_THROW == FRAMES_PER_THROW - 1) {
                int pips = name.equals("Mallory") && frame > 3 * FRAMES_PER_THROW ? 9 : 1 + random.nextInt(6);
                room.complete(room.begin("throw", new byte[0]), new byte[] {(byte) pips});
            }
            Thread.sleep(FRAME_MILLIS);
        }
    }

    private void onEvent(RoomEvent event) {
        if (event instanceof RoomEvent.Joined joined) {
            names.put(joined.member().player(), joined.member().name());
        } else if (event instanceof RoomEvent.Parted parted && !over) {
            say(names.get(parted.player()) + " is out: " + parted.how());
        } else if (event instanceof RoomEvent.HostChanged changed) {
            hosting = changed.host().equals(room.player());
            if (hosting && !over) {
                total = changed.snapshot().map(saved -> ByteBuffer.wrap(saved.state()).getInt()).orElse(0);
                say("I am the host, from a total of " + total);
            }
        } else if (event instanceof RoomEvent.Completed thrown && hosting && isFair(thrown.interaction().outcome())) {
            total += thrown.interaction().outcome()[0];
            room.saveSnapshot(ByteBuffer.allocate(Integer.BYTES).putInt(total).array());
            if (total >= TARGET) {
                room.broadcast(new byte[0]);
            }
        }
    }

    private static boolean isFair(byte[] outcome) {
        return outcome.length == 1 && outcome[0] >= 1 && outcome[0] <= 6;
    }

    private void finish(String why) {
        if (!over) {
            say(why);
        }
        over = true;
    }

    private void say(String text) {
        System.err.printf("%-8s %s%n", name, text);
    }
}
