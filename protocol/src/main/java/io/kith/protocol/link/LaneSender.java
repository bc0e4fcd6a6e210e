package io.kith.protocol.link;

import com.google.protobuf.ByteString;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Frames;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The sending half of a lane: cuts messages into segments, and repeats each until it is acknowledged. */
final class LaneSender {
    /** Segments in flight. An {@link Frame.Ack} can describe exactly this many. */
    static final int WINDOW = 33;

    /** Small enough to pass through a tunnel beside acknowledgements. */
    static final int SEGMENT_BYTES = 1000;

    /** What a game's lane may have waiting and still count as prompt. Whatever is added beyond it is bulk. */
    private static final int PROMPT_BYTES = 256;

    private static final int MOST_WAITING_SEGMENTS = 512;
    private static final int MOST_DOUBLINGS = 4;

    /** A segment that this many later ones have overtaken is taken for lost. */
    private static final int OVERTAKEN = 3;

    private final int lane;

    /** Null on Kith's own lanes, which have no bulk. */
    private final @Nullable CongestionWindow congestion;

    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>(2);
    private int waitingBytes;
    private int bulkSegments;
    private int nextNumber;

    private static final class Waiting {
        final Frame.Segment segment;
        final boolean bulk;
        long dueAt;
        long sentAt = Nanos.NEVER;
        boolean overtaken;

        /** Sends by the present route. */
        int sends;

        Waiting(Frame.Segment segment, boolean bulk, long dueAt) {
            this.segment = segment;
            this.bulk = bulk;
            this.dueAt = dueAt;
        }
    }

    LaneSender(int lane, @Nullable CongestionWindow congestion) {
        this.lane = lane;
        this.congestion = congestion;
    }

    /** False, with nothing queued, if too much is unacknowledged already. */
    boolean add(ByteString message, long dueAt) {
        if (waiting.size() + message.size() / SEGMENT_BYTES >= MOST_WAITING_SEGMENTS) {
            return false;
        }
        int start = 0;
        do {
            int end = Math.min(message.size(), start + SEGMENT_BYTES);
            Frame.Segment segment =
                    new Frame.Segment(lane, nextNumber++, end == message.size(), message.substring(start, end));
            waitingBytes += segment.size();
            boolean bulk = congestion != null && waitingBytes > PROMPT_BYTES;
            bulkSegments += bulk ? 1 : 0;
            waiting.add(new Waiting(segment, bulk, dueAt));
            start = end;
        } while (start < message.size());
        return true;
    }

    void acknowledge(Frame.Ack ack, long now) {
        for (Iterator<Waiting> all = waiting.iterator(); all.hasNext(); ) {
            Waiting each = all.next();
            int ahead = each.segment.number() - ack.next();
            if (ahead >= WINDOW) {
                return;
            }
            if (each.sentAt == Nanos.NEVER) {
                continue;
            }
            if (ahead < 0 || (ahead > 0 && (ack.later() >>> (ahead - 1) & 1) == 1)) {
                all.remove();
                settle(each);
            } else if (!each.overtaken && Long.bitCount(Integer.toUnsignedLong(ack.later()) >>> ahead) >= OVERTAKEN) {
                // The route works, since it carried the others, so this is no reason to try another.
                each.overtaken = true;
                each.sends = 0;
                each.dueAt = now;
                noteLoss(each, now);
            }
        }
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

    boolean hasBulk() {
        return bulkSegments > 0;
    }

    /** Whether the oldest segment has gone unanswered for a whole timeout. */
    boolean isStruggling(long now) {
        Waiting oldest = waiting.peekFirst();
        return oldest != null && (oldest.sends > 1 || (oldest.sends == 1 && oldest.dueAt <= now));
    }

    /** When one of the oldest {@code most} segments, bulk or prompt as asked, must leave. */
    long dueAt(boolean bulk, int most) {
        if (waiting.isEmpty()) {
            return Nanos.NEVER;
        }
        long due = Nanos.NEVER;
        int left = most;
        for (Waiting each : waiting) {
            if (!inWindow(each) || (each.bulk == bulk && left-- == 0)) {
                break;
            }
            due = each.bulk == bulk ? Math.min(due, each.dueAt) : due;
        }
        return due;
    }

    /** Writes what is new or overdue among the same segments, as far as it fits. */
    void write(ByteBuffer out, boolean bulk, int most, long now, long timeoutNanos) {
        int left = most;
        for (Waiting each : waiting) {
            if (!inWindow(each) || (each.bulk == bulk && left-- == 0)) {
                return;
            }
            if (each.bulk == bulk && (each.sends == 0 || each.dueAt <= now)) {
                if (each.segment.size() > out.remaining()) {
                    return;
                }
                if (each.sends > 0) {
                    noteLoss(each, now);
                }
                Frames.write(each.segment, out);
                each.sentAt = now;
                each.dueAt = now + (timeoutNanos << Math.min(each.sends++, MOST_DOUBLINGS));
            }
        }
    }

    private void settle(Waiting acknowledged) {
        waitingBytes -= acknowledged.segment.size();
        if (acknowledged.bulk && congestion != null) {
            bulkSegments--;
            congestion.acknowledged();
        }
    }

    private void noteLoss(Waiting lost, long now) {
        if (lost.bulk && congestion != null) {
            congestion.lost(lost.sentAt, now);
        }
    }

    private boolean inWindow(Waiting each) {
        return each.segment.number() - waiting.getFirst().segment.number() < WINDOW;
    }
}
