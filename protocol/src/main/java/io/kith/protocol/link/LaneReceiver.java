package io.kith.protocol.link;

import static io.kith.protocol.time.Nanos.millis;

import com.google.protobuf.ByteString;
import io.kith.protocol.Limits;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Frames;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The receiving half of a lane: puts segments in order, and yields each message once. */
final class LaneReceiver {
    /** An acknowledgement waits this long for an update to ride with. */
    static final long ACK_DELAY_NANOS = millis(110);

    private final int lane;
    private final Map<Integer, Frame.Segment> early = new HashMap<>(2);
    private ByteString partial = ByteString.EMPTY;
    private boolean oversized;
    private int earlyBytes;
    private int next;
    private int unacknowledged;
    private int unacknowledgedBytes;
    private long ackAt = Nanos.NEVER;

    LaneReceiver(int lane) {
        this.lane = lane;
    }

    /** The messages that this segment completes. One past the size limit is left out, and counted. */
    List<ByteString> accept(Frame.Segment segment, long now, Station station) {
        int ahead = segment.number() - next;
        unacknowledgedBytes += segment.bytes().size();
        boolean urgent = ahead != 0
                || ++unacknowledged > LaneSender.WINDOW / 4
                || unacknowledgedBytes >= 2 * LaneSender.SEGMENT_BYTES;
        ackAt = Math.min(ackAt, urgent ? now : now + ACK_DELAY_NANOS);
        if (ahead < 0 || ahead >= LaneSender.WINDOW) {
            return List.of();
        }
        if (early.putIfAbsent(segment.number(), segment) == null) {
            earlyBytes += segment.bytes().size();
        }
        List<ByteString> messages = new ArrayList<>(1);
        for (Frame.Segment piece = early.remove(next); piece != null; piece = early.remove(++next)) {
            earlyBytes -= piece.bytes().size();
            oversized |= partial.size() + piece.bytes().size() > Limits.MESSAGE_BYTES;
            partial = oversized ? ByteString.EMPTY : partial.concat(piece.bytes());
            if (piece.last()) {
                if (oversized) {
                    station.drop(Drop.TOO_LONG);
                } else {
                    messages.add(partial);
                }
                partial = ByteString.EMPTY;
                oversized = false;
            }
        }
        return messages;
    }

    /** What it keeps of messages that are not whole yet. */
    int heldBytes() {
        return earlyBytes + partial.size();
    }

    long dueAt() {
        return ackAt;
    }

    /** Writes an acknowledgement, if one is owed and it fits. */
    void write(ByteBuffer out) {
        if (ackAt == Nanos.NEVER) {
            return;
        }
        int later = 0;
        for (int number : early.keySet()) {
            later |= 1 << (number - next - 1);
        }
        Frame.Ack ack = new Frame.Ack(lane, next, later);
        if (ack.size() <= out.remaining()) {
            Frames.write(ack, out);
            ackAt = Nanos.NEVER;
            unacknowledged = 0;
            unacknowledgedBytes = 0;
        }
    }
}
