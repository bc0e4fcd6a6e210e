package io.kith.agent.capacity;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Remote;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A gateway or a player who says when pings came, and how much else has. */
final class Witness {
    private static final int MOST_UNANSWERED = 24;
    private static final long OVERDUE_NANOS = millis(100);

    /** Behind a queue this many times too long most pings are lost, so one that gets through counts twice. */
    private static final int BEYOND_DOUBT = 7;

    /** Loss is judged over about this much traffic. */
    private static final double LOSS_SPAN_BYTES = 40_000;

    /** Far above what Wi-Fi loses at random, so a line that drops what it cannot carry. */
    private static final double CONGESTED_LOSS = 0.2;

    final Remote remote;

    private final @Nullable InetSocketAddress address;
    private final Strictness strictness;
    private final QueueGauge gauge = new QueueGauge();
    private final ArrayDeque<Asked> unanswered = new ArrayDeque<>(2);
    private int nextNumber;
    private int answers;
    private int sealedBytes;
    private int receivedBytes;
    private double loss;
    private int badInARow;
    private long answeredUpTo = Nanos.LONG_AGO;
    private long overdueAt = Nanos.NEVER;

    /** What makes a witness say that the line is congested: this long a queue, or loss, in so many answers in a row. */
    record Strictness(long queueNanos, boolean heedsLoss, int inARow) {}

    /**
     * What one ping found.
     *
     * @param lostShare of what was sent to the witness since the answer before
     * @param endsTrial whether the agent had loaded the line on purpose
     */
    record Sample(long sentAt, long queueNanos, double lostShare, boolean endsTrial) {}

    private record Asked(int number, long at, int sealedBytes, boolean endsTrial) {}

    Witness(Remote remote, Strictness strictness, int firstNumber) {
        this.remote = remote;
        this.address = remote.connection().path().address();
        this.strictness = strictness;
        this.nextNumber = firstNumber;
    }

    /** Whether it has left, fallen silent, or moved to the end of another path. */
    boolean isLost() {
        InetSocketAddress present = remote.connection().path().address();
        return remote.isClosed()
                || unanswered.size() >= MOST_UNANSWERED
                || (present != null && !present.equals(address));
    }

    /** Congestion itself closes paths for a while. Their witnesses keep what they know of the empty line. */
    boolean isOfUse() {
        return !isLost() && remote.connection().path().address() != null;
    }

    /** Whether it has answered often enough to know the line when empty. */
    boolean isSeasoned() {
        return answers >= 2;
    }

    boolean seesCongestion() {
        return badInARow >= strictness.inARow;
    }

    /** Whether its latest answer was a bad one. */
    boolean isUneasy() {
        return badInARow > 0;
    }

    /** Whether it has given a good answer to a ping that left at this time or later. */
    boolean isContentSince(long time) {
        return badInARow == 0 && answeredUpTo >= time;
    }

    long overdueAt() {
        return overdueAt;
    }

    /** True, once, when an answer is late. That may be the downlink's doing, so it is only a reason to ask again. */
    boolean hasJustFallenBehind(long now) {
        boolean late = now >= overdueAt;
        overdueAt = late ? Nanos.NEVER : overdueAt;
        return late;
    }

    void ping(boolean endsTrial, long now) {
        if (unanswered.isEmpty() && badInARow == 0 && !endsTrial) {
            overdueAt = now + remote.roundTripNanos() + strictness.queueNanos + OVERDUE_NANOS;
        }
        remote.connection().sendAlone(new Frame.Ping(nextNumber));
        unanswered.add(new Asked(nextNumber++, now, remote.connection().sealedBytes(), endsTrial));
    }

    /** Null for an answer to nothing, or one that a later answer has overtaken. */
    @Nullable
    Sample accept(Frame.Pong pong, long now) {
        if (unanswered.stream().noneMatch(each -> each.number == pong.number())) {
            return null;
        }
        Asked asked = unanswered.remove();
        while (asked.number != pong.number()) {
            asked = unanswered.remove();
        }
        overdueAt = Nanos.NEVER;
        double sent = Math.max(1, asked.sealedBytes - sealedBytes);
        double lost = answers++ == 0 ? 0 : Math.max(0, Math.min(1, 1 - (pong.receivedBytes() - receivedBytes) / sent));
        sealedBytes = asked.sealedBytes;
        receivedBytes = pong.receivedBytes();
        Sample sample = new Sample(asked.at, gauge.queueNanos(asked.at, pong.micros(), now), lost, asked.endsTrial);
        if (!asked.endsTrial) {
            // A few lost bytes prove little, but a verdict must also wear off when little is sent.
            loss += (lost - loss) * Math.min(1, Math.max(lost == 0 ? 0.2 : 0, sent / LOSS_SPAN_BYTES));
            boolean bad = sample.queueNanos > strictness.queueNanos || (strictness.heedsLoss && loss > CONGESTED_LOSS);
            int weight = sample.queueNanos > BEYOND_DOUBT * strictness.queueNanos ? 2 : 1;
            badInARow = bad ? badInARow + weight : 0;
            answeredUpTo = asked.at;
        }
        return sample;
    }
}
