package io.kith.agent.capacity;

import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Pacer;

/** Keeps the pacer and the uplink told of what the line can carry. */
public interface Capacity {
    /** {@code uplinkBytesPerSecond} is the game's figure, or 0 if it gave none. */
    static Capacity of(Mesh mesh, Pacer pacer, int uplinkBytesPerSecond, int lendBytesPerSecond) {
        return uplinkBytesPerSecond == 0
                ? new EstimatedCapacity(mesh, pacer, lendBytesPerSecond)
                : new StatedCapacity(mesh, pacer, uplinkBytesPerSecond);
    }

    /** The size of line that streams plan for now. */
    int bytesPerSecond();

    /** Whether the size comes from a search that has come to rest. */
    boolean isMeasured();

    /** Whether lending has stopped because the line has a standing queue, or had one just now. */
    boolean isCongested();

    /** Call after each flush of the uplink. */
    void advance(long now);

    long dueAt();
}
