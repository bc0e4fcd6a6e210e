package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.time.Nanos;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** The round trips that members report to the host. A member's delay is the median of the others', so its own word and a few liars' count for nothing. */
final class Delays {
    static final long REPORT_NANOS = seconds(4);

    private static final int NO_PATH_MILLIS = 1000;

    /** Finer differences are noise, and would change the roll for nothing. */
    private static final int STEP_MILLIS = 5;

    private final Map<Integer, Map<Integer, Integer>> byReporter = new HashMap<>();
    private long lookedAt = Nanos.LONG_AGO;

    /** To each line of the roll; 0 where this member cannot say yet. */
    static List<Integer> measure(Roll roll, Fellows fellows) {
        return roll.entries().stream()
                .map(entry -> fellows.living(entry.member()))
                .map(fellow -> fellow == null
                        ? 0
                        : fellow.contact.isReachable()
                                ? (int) (fellow.contact.roundTripNanos() / millis(1)) + 1
                                : NO_PATH_MILLIS)
                .toList();
    }

    void report(int reporter, Roll roll, List<Integer> roundTrips) {
        if (roll.isPresent(reporter) && roundTrips.size() == roll.entries().size()) {
            Iterator<Integer> each = roundTrips.iterator();
            Map<Integer, Integer> report = new HashMap<>();
            roll.entries().forEach(entry -> report.put(entry.member(), Math.min(NO_PATH_MILLIS, each.next())));
            byReporter.keySet().removeIf(member -> !roll.isPresent(member));
            byReporter.put(reporter, report);
        }
    }

    /** Newcomers are measured between editions, but not at every turn. */
    boolean isWorthALook(long now) {
        boolean due = now - lookedAt >= REPORT_NANOS / 2;
        lookedAt = due ? now : lookedAt;
        return due;
    }

    /** Empty until at least half of the others have reported. */
    OptionalInt median(int member, Roll roll) {
        int[] heard = roll.inLineAfter(member)
                .mapToInt(
                        reporter -> byReporter.getOrDefault(reporter, Map.of()).getOrDefault(member, 0))
                .filter(delay -> delay > 0)
                .sorted()
                .toArray();
        if (heard.length == 0 || 2 * heard.length < roll.ranked().size() - 1) {
            return OptionalInt.empty();
        }
        return OptionalInt.of((heard[(heard.length - 1) / 2] + STEP_MILLIS - 1) / STEP_MILLIS * STEP_MILLIS);
    }
}
