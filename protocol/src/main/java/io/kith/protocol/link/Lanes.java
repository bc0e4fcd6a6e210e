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

/** A connection's reliable messages. Each lane is ordered by itself, so a loss on one holds up no other. */
public final class Lanes {
    /** Keys, leases and reports. */
    public static final int CONTROL = 0;

    /** A room's own messages. The lanes between this and {@link #CONTROL} are the game's, one for each channel. */
    public static final int ROOM = 1 + Limits.CHANNELS;

    public static final int COUNT = 1 + ROOM;

    private final List<Lane> open = new ArrayList<>(1);
    private long dueAt = Nanos.NEVER;

    private record Lane(int number, LaneSender sender, LaneReceiver receiver) {}

    Lanes() {}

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

    /** Whether all that was sent has been acknowledged. */
    public boolean isIdle() {
        return open.stream().allMatch(lane -> lane.sender.isIdle());
    }

    /** Whether a segment has gone unanswered for a whole timeout, so that another route is worth trying. */
    public boolean isStruggling(long now) {
        for (Lane lane : open) {
            int sends = lane.sender.unansweredSends();
            if (sends > 1 || (sends == 1 && lane.sender.dueAt() <= now)) {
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
        List<ByteString> messages = lane(segment.lane()).receiver.accept(segment, now, station);
        reschedule();
        return messages;
    }

    void accept(Frame.Ack ack) {
        if (ack.lane() < COUNT) {
            lane(ack.lane()).sender.acknowledge(ack);
            reschedule();
        }
    }

    /** A path has opened. What went round by a tunnel and is still unanswered may get there sooner this way. */
    public void hasten(long now) {
        open.forEach(lane -> lane.sender.hasten(now));
        reschedule();
    }

    void write(ByteBuffer out, long now, long roundTripNanos) {
        if (dueAt == Nanos.NEVER) {
            return;
        }
        long timeoutNanos = roundTripNanos + roundTripNanos / 4 + LaneReceiver.ACK_DELAY_NANOS + millis(60);
        for (Lane lane : open) {
            lane.receiver.write(out);
        }
        for (Lane lane : open) {
            lane.sender.write(out, now, timeoutNanos);
        }
        reschedule();
    }

    private void reschedule() {
        dueAt = Nanos.NEVER;
        for (Lane lane : open) {
            dueAt = Math.min(dueAt, Math.min(lane.sender.dueAt(), lane.receiver.dueAt()));
        }
    }

    private Lane lane(int number) {
        for (Lane lane : open) {
            if (lane.number == number) {
                return lane;
            }
        }
        Lane lane = new Lane(number, new LaneSender(number), new LaneReceiver(number));
        open.add(lane);
        open.sort(Comparator.comparingInt(Lane::number));
        return lane;
    }
}
