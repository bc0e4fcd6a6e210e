package io.kith.agent.messages;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.SendException;
import io.kith.protocol.Limits;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.time.TokenBucket;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What has been sent to one player, and how much more may be. */
final class Outgoing {
    static final int MOST_UNANSWERED = 256;
    static final int NOTES_PER_SECOND = 256;

    private static final long TIMEOUT_NANOS = seconds(30);

    private final Map<Answer.Id, Unanswered> unanswered = new LinkedHashMap<>();
    private final int[] nextReliable = new int[Limits.CHANNELS];
    private final int[] nextSequenced = new int[Limits.CHANNELS];
    private final int[] countOn = new int[Limits.CHANNELS];
    private final int[] bytesOn = new int[Limits.CHANNELS];
    private final TokenBucket notes = new TokenBucket(NOTES_PER_SECOND, NOTES_PER_SECOND);
    private int bytes;
    private long timesOutAt = Nanos.NEVER;

    record Unanswered(int bytes, CompletableFuture<@Nullable Void> outcome) {}

    boolean takeNote(long now) {
        return notes.take(1, now);
    }

    int nextSequenced(int channel) {
        return nextSequenced[channel]++;
    }

    /** One channel may use half of the room. A short message on a clear channel goes whatever the others have used. */
    boolean hasRoom(int channel, int size) {
        return (countOn[channel] == 0 && size <= Limits.UPDATE_BYTES)
                || (bytes + size <= Limits.UNANSWERED_MESSAGE_BYTES
                        && bytesOn[channel] + size <= Limits.UNANSWERED_MESSAGE_BYTES / 2
                        && unanswered.size() < MOST_UNANSWERED
                        && countOn[channel] < MOST_UNANSWERED / 2);
    }

    void add(int channel, Unanswered message, long now) {
        unanswered.put(new Answer.Id(channel, nextReliable[channel]++), message);
        count(channel, 1, message.bytes);
        timesOutAt = Math.min(timesOutAt, now + TIMEOUT_NANOS);
    }

    /** Null if no such message awaits an answer. */
    @Nullable
    Unanswered remove(Answer.Id id, long now) {
        Unanswered message = unanswered.remove(id);
        if (message != null) {
            count(id.channel(), -1, -message.bytes);
            timesOutAt = unanswered.isEmpty() ? Nanos.NEVER : now + TIMEOUT_NANOS;
        }
        return message;
    }

    int bytes() {
        return bytes;
    }

    long timesOutAt() {
        return timesOutAt;
    }

    /** Tells the game to wait no longer. The messages stay on their lanes, and so keep their room until answered. */
    void fail(SendException cause) {
        timesOutAt = Nanos.NEVER;
        List.copyOf(unanswered.values()).forEach(message -> message.outcome.completeExceptionally(cause));
    }

    private void count(int channel, int messages, int size) {
        countOn[channel] += messages;
        bytesOn[channel] += size;
        bytes += size;
    }
}
