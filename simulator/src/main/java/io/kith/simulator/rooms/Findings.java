package io.kith.simulator.rooms;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What happened in some trials, and what went wrong. */
public final class Findings {
    /** What is counted. The first five are faults, and should all stay at 0. */
    public enum Count {
        /** Members whose host or table, 3 s after a fault had ended, was not the room's. */
        DISAGREEMENTS,
        /** Honest players expelled, and anyone expelled by a side with no majority. */
        WRONG_EXPULSIONS,
        /** Cheats that enough honest panellists on a side with the majority saw, and that some member did not expel. */
        MISSED_CHEATS,
        /** New hosts that began without the last acknowledged snapshot. */
        LOST_SNAPSHOTS,
        /** Joiners with a good invite who were never admitted. */
        FAILED_JOINS,
        CHEATS,
        CATCHABLE_CHEATS,
        EXPULSIONS,
        LYING_VOTES,
        MIGRATIONS,
        HOST_CRASHES,
        SPLITS,
        JOINS_DURING_MIGRATION,
        UPDATES_DELIVERED
    }

    private final Map<Count, Long> counts = new EnumMap<>(Count.class);
    private final List<Long> recoveryNanos = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();
    private int smallestRoom = Integer.MAX_VALUE;
    private int largestRoom;

    public record Fault(long seed, String what) {}

    public long count(Count what) {
        return counts.getOrDefault(what, 0L);
    }

    public List<Fault> faults() {
        return List.copyOf(faults);
    }

    public int smallestRoom() {
        return smallestRoom;
    }

    public int largestRoom() {
        return largestRoom;
    }

    /** From a host's crash until every member names the new host and that has its snapshot; 0 with no crashes. */
    public double recoveryMillis(double percentile) {
        long[] sorted =
                recoveryNanos.stream().mapToLong(Long::longValue).sorted().toArray();
        return sorted.length == 0
                ? 0
                : sorted[Math.max(0, (int) Math.ceil(percentile / 100 * sorted.length) - 1)] / 1e6;
    }

    void add(Count what, long amount) {
        counts.merge(what, amount, Long::sum);
    }

    void addFault(Count what, long amount, long seed, String description) {
        add(what, amount);
        faults.add(new Fault(seed, description));
    }

    void addRecovery(long nanos) {
        recoveryNanos.add(nanos);
    }

    void addRoom(int size) {
        smallestRoom = Math.min(smallestRoom, size);
        largestRoom = Math.max(largestRoom, size);
    }

    void addAll(Findings other) {
        other.counts.forEach(this::add);
        recoveryNanos.addAll(other.recoveryNanos);
        faults.addAll(other.faults);
        addRoom(other.smallestRoom);
        addRoom(other.largestRoom);
    }
}
