package io.kith.agent.messages;

import io.kith.agent.Delivery;
import io.kith.protocol.Limits;
import io.kith.protocol.time.TokenBucket;

/** What has come from one player. Its limits are twice the sender's, so that only a modified agent meets them. */
final class Incoming {
    private final int[] nextReliable = new int[Limits.CHANNELS];
    private final int[] nextSequenced = new int[Limits.CHANNELS];
    private final TokenBucket notes = new TokenBucket(2 * Outgoing.NOTES_PER_SECOND, 2 * Outgoing.NOTES_PER_SECOND);
    private int untaken;
    private int untakenBytes;

    boolean takeNote(long now) {
        return notes.take(1, now);
    }

    /** False for a sequenced note that a later one has overtaken. */
    boolean advanceTo(Note note) {
        if (note.delivery() != Delivery.SEQUENCED) {
            return true;
        }
        if (note.number() - nextSequenced[note.channel()] < 0) {
            return false;
        }
        nextSequenced[note.channel()] = note.number() + 1;
        return true;
    }

    Answer.Id nextReliable(int channel) {
        return new Answer.Id(channel, nextReliable[channel]++);
    }

    /** False, with nothing counted, if the game has too much of this player's still to take. */
    boolean hold(int bytes) {
        if (untaken >= 2 * Outgoing.MOST_UNANSWERED || untakenBytes + bytes > 2 * Limits.UNANSWERED_MESSAGE_BYTES) {
            return false;
        }
        untaken++;
        untakenBytes += bytes;
        return true;
    }

    void release(int bytes) {
        untaken--;
        untakenBytes -= bytes;
    }
}
