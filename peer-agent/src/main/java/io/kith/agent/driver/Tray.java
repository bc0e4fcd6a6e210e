package io.kith.agent.driver;

import io.kith.protocol.Limits;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Updates on their way from the game to the loop. One thread at a time puts, one takes, and neither waits. */
@SuppressWarnings("NonAtomicVolatileUpdate") // Each count has one writer.
final class Tray {
    /** Twice what a game may publish in a burst. */
    static final int SLOTS = Limits.UPDATES_PER_SECOND / 2;

    /** They are reused, since memory that is new to the process can cost the game a page fault. */
    private final @Nullable Slot[] slots = new Slot[SLOTS];

    private volatile long put;
    private volatile long taken;

    private static final class Slot {
        byte[] payload = {};
        int length;
        long at;
    }

    /** Copies the payload. False if the tray is full. */
    boolean put(byte[] payload, long at) {
        if (put - taken == SLOTS) {
            return false;
        }
        int place = (int) (put % SLOTS);
        Slot slot = slots[place];
        if (slot == null) {
            slot = new Slot();
            slots[place] = slot;
        }
        if (slot.payload.length < payload.length) {
            slot.payload = new byte[payload.length];
        }
        System.arraycopy(payload, 0, slot.payload, 0, payload.length);
        slot.length = payload.length;
        slot.at = at;
        put++;
        return true;
    }

    /** Hands over each payload with its time, oldest first, and any that is put meanwhile. */
    void empty(ObjLongConsumer<byte[]> taker) {
        while (taken < put) {
            Slot slot = Objects.requireNonNull(slots[(int) (taken % SLOTS)]);
            byte[] payload = Arrays.copyOf(slot.payload, slot.length);
            long at = slot.at;
            taken++;
            taker.accept(payload, at);
        }
    }
}
