package io.kith.protocol.link;

import com.google.protobuf.ByteString;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Frames;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/** The sending half of a lane: cuts messages into segments, and repeats each until it is acknowledged. */
final class LaneSender {
    /** Segments in flight. An {@link Frame.Ack} can describe exactly this many. */
    static final int WINDOW = 33;

    /** Small enough to pass through a tunnel beside acknowledgements. */
    private static final int SEGMENT_BYTES = 1000;

    private static final int MOST_WAITING_SEGMENTS = 512;
    private static final int MOST_DOUBLINGS = 4;

    private final int lane;
    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>(2);
    private int nextNumber;

    private static final class Waiting {
        final Frame.Segment segment;
        long dueAt;
        boolean sent;

        /** Sends by the present route. */
        int sends;

        Waiting(Frame.Segment segment, long dueAt) {
            this.segment = segment;
            this.dueAt = dueAt;
        }
    }

    LaneSender(int lane) {
        this.lane = lane;
    }

    /** False, with nothing queued, if too much is unacknowledged already. */
    boolean add(ByteString message, long dueAt) {
        if (waiting.size() + message.size() / SEGMENT_BYTES >= MOST_WAITING_SEGMENTS) {
            return false;
        }
        int start = 0;
        do {
            int end = Math.min(message.size(), start + SEGMENT_BYTES);
            waiting.add(new Waiting(
                    new Frame.Segment(lane, nextNumber++, end == message.size(), message.substring(start, end)),
                    dueAt));
            start = end;
        } while (start < message.size());
        return true;
    }

    void acknowledge(Frame.Ack ack) {
        waiting.removeIf(each -> {
            int ahead = each.segment.number() - ack.next();
            return each.sent && (ahead < 0 || (ahead > 0 && ahead < WINDOW && (ack.later() >>> (ahead - 1) & 1) == 1));
        });
    }

    void hasten(long now) {
        for (Waiting each : waiting) {
            each.dueAt = Math.min(each.dueAt, now);
            each.sends = 0;
        }
    }

    boolean isIdle() {
        return waiting.isEmpty();
    }

    /** How often the oldest segment has been sent with no answer. */
    int unansweredSends() {
        return waiting.isEmpty() ? 0 : waiting.getFirst().sends;
    }

    long dueAt() {
        long due = Nanos.NEVER;
        for (Waiting each : waiting) {
            if (!inWindow(each)) {
                break;
            }
            due = Math.min(due, each.dueAt);
        }
        return due;
    }

    /** Writes what is new or overdue, as far as it fits. */
    void write(ByteBuffer out, long now, long timeoutNanos) {
        for (Waiting each : waiting) {
            if (!inWindow(each)) {
                return;
            }
            if (each.sends == 0 || each.dueAt <= now) {
                if (each.segment.size() > out.remaining()) {
                    return;
                }
                Frames.write(each.segment, out);
                each.sent = true;
                each.dueAt = now + (timeoutNanos << Math.min(each.sends++, MOST_DOUBLINGS));
            }
        }
    }

    private boolean inWindow(Waiting each) {
        return each.segment.number() - waiting.getFirst().segment.number() < WINDOW;
    }
}
