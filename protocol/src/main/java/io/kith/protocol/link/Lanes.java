package io.kith.protocol.link;

import static io.kith.protocol.time.Nanos.millis;

import com.google.protobuf.ByteString;
import io.kith.protocol.Limits;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A connection's reliable messages. Each lane is ordered by itself, so a loss on one holds up no other.
 *
 * <p>Where the game's lane has more than a little waiting, the rest is <em>bulk</em>. It leaves only when the owner
 * asks for it, and the lanes that have any share one congestion window equally.
 */
public final class Lanes {
    /** Keys, leases and reports. */
    public static final int CONTROL = 0;

    /** A room's own messages. The lanes between this and {@link #CONTROL} are the game's, one for each channel. */
    public static final int ROOM = 1 + Limits.CHANNELS;

    /** Says what became of the game's messages. */
    public static final int ANSWERS = 1 + ROOM;

    public static final int COUNT = 1 + ANSWERS;

    /** No honest sender has this much in unfinished messages, over all of the game's lanes. */
    private static final int MOST_HELD_BYTES = Limits.UNANSWERED_MESSAGE_BYTES + Limits.MESSAGE_BYTES;

    private final List<Lane> open = new ArrayList<>(1);
    private @Nullable CongestionWindow congestion;
    private long dueAt = Nanos.NEVER;
    private long bulkDueAt = Nanos.NEVER;

    /** Each lane's part of the congestion window. */
    private int share;

    /** The place in {@link #open} of the lane whose bulk went last. */
    private int turn;

    private record Lane(int number, LaneSender sender, LaneReceiver receiver) {}

    Lanes() {}

    /** The lane of the game's messages on a channel. */
    public static int of(int channel) {
        return 1 + channel;
    }

    /**
     * Queues a message, to leave with the next datagram and at {@code dueAt} at the latest. False, with nothing queued,
     * if the other end is too far behind.
     */
    public boolean send(int lane, ByteString message, long dueAt) {
        if (message.size() > Limits.MESSAGE_BYTES) {
            throw new IllegalArgumentException("A message has at most " + Limits.MESSAGE_BYTES + " bytes");
        }
        boolean queued = lane(Objects.checkIndex(lane, COUNT)).sender.add(message, dueAt);
        reschedule();
        return queued;
    }

    /** When a segment or an acknowledgement must leave, even with nothing to ride with. */
    public long dueAt() {
        return dueAt;
    }

    /** When there is bulk to send. */
    public long bulkDueAt() {
        return bulkDueAt;
    }

    /** Whether all that was sent has been acknowledged. */
    public boolean isIdle() {
        return open.stream().allMatch(lane -> lane.sender.isIdle());
    }

    /** Whether a segment has gone unanswered for a whole timeout, so that another route is worth trying. */
    public boolean isStruggling(long now) {
        for (Lane lane : open) {
            if (lane.sender.isStruggling(now)) {
                return true;
            }
        }
        return false;
    }

    List<ByteString> accept(Frame.Segment segment, long now, Station station) {
        if (segment.lane() >= COUNT) {
            station.drop(Drop.MALFORMED);
            return List.of();
        }
        if (isTheGames(segment.lane()) && heldBytes() + segment.bytes().size() > MOST_HELD_BYTES) {
            station.drop(Drop.BACKLOG);
            return List.of();
        }
        List<ByteString> messages = lane(segment.lane()).receiver.accept(segment, now, station);
        reschedule();
        return messages;
    }

    void accept(Frame.Ack ack, long now) {
        if (ack.lane() < COUNT) {
            lane(ack.lane()).sender.acknowledge(ack, now);
            reschedule();
        }
    }

    /** A path has opened. What went round by a tunnel and is still unanswered may get there sooner this way. */
    public void hasten(long now) {
        open.forEach(lane -> lane.sender.hasten(now));
        reschedule();
    }

    /** Writes acknowledgements and prompt segments, and then bulk if it is wanted. */
    void write(ByteBuffer out, boolean bulk, long now, long roundTripNanos) {
        if (dueAt == Nanos.NEVER && !bulk) {
            return;
        }
        long timeoutNanos = roundTripNanos + roundTripNanos / 4 + LaneReceiver.ACK_DELAY_NANOS + millis(60);
        for (Lane lane : open) {
            lane.receiver.write(out);
        }
        for (Lane lane : open) {
            lane.sender.write(out, false, LaneSender.WINDOW, now, timeoutNanos);
        }
        int before = out.position();
        for (int tried = 0; bulk && tried < open.size() && out.position() == before; tried++) {
            turn = (turn + 1) % open.size();
            open.get(turn).sender.write(out, true, share, now, timeoutNanos);
        }
        reschedule();
    }

    private void reschedule() {
        dueAt = Nanos.NEVER;
        bulkDueAt = Nanos.NEVER;
        int sharing = 0;
        for (Lane lane : open) {
            dueAt = Math.min(dueAt, Math.min(lane.sender.dueAt(false, LaneSender.WINDOW), lane.receiver.dueAt()));
            sharing += lane.sender.hasBulk() ? 1 : 0;
        }
        if (sharing > 0 && congestion != null) {
            share = Math.max(1, congestion.segments() / sharing);
            for (Lane lane : open) {
                bulkDueAt = Math.min(bulkDueAt, lane.sender.dueAt(true, share));
            }
        }
    }

    private int heldBytes() {
        int bytes = 0;
        for (Lane lane : open) {
            bytes += isTheGames(lane.number) ? lane.receiver.heldBytes() : 0;
        }
        return bytes;
    }

    private static boolean isTheGames(int lane) {
        return lane > CONTROL && lane < ROOM;
    }

    private Lane lane(int number) {
        for (Lane lane : open) {
            if (lane.number == number) {
                return lane;
            }
        }
        if (isTheGames(number) && congestion == null) {
            congestion = new CongestionWindow();
        }
        Lane lane = new Lane(
                number, new LaneSender(number, isTheGames(number) ? congestion : null), new LaneReceiver(number));
        open.add(lane);
        open.sort(Comparator.comparingInt(Lane::number));
        return lane;
    }
}
