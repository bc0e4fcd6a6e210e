package io.kith.agent.driver;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class LookoutTest {
    private static final long HOLD = millis(4);

    private record Look(long at, Runnable task) {}

    private final PriorityQueue<Look> looks = new PriorityQueue<>(Comparator.comparingLong(Look::at));
    private final Lookout lookout = new Lookout((at, task) -> looks.add(new Look(at, task)));

    @Test
    void aSteadyGameNeedNotWakeTheLoop() {
        publish(0);
        publish(millis(50));

        for (int frame = 2; frame < 100; frame++) {
            long jitter = frame % 3 * 400_000L;
            assertThat(publish(frame * millis(50) + jitter))
                    .as("frame " + frame)
                    .isPositive();
        }
    }

    @Test
    void oneLateFrameIsNotTakenForANewRate() {
        for (long at : new long[] {0, 50, 100, 170, 200}) {
            publish(millis(at));
        }

        assertThat(publish(millis(250))).isPositive();
    }

    @Test
    void aNewRateIsFollowedFromItsThirdUpdate() {
        for (long at : new long[] {0, 50, 100, 120, 140}) {
            publish(millis(at));
        }

        assertThat(publish(millis(160))).isPositive();
    }

    @Test
    void aGameThatHasStoppedIsNoLongerLookedFor() {
        publish(0);
        publish(millis(50));

        runUntil(millis(110));

        assertThat(looks).isEmpty();
        assertThat(lookout.looksBy(seconds(10))).isFalse();
    }

    @Property(seed = "1", tries = 200)
    void noUpdateWaitsLongerThanItsHold(@ForAll @Size(max = 50) List<@IntRange(min = 1, max = 600) Integer> gaps) {
        long now = 0;
        for (int halfMillis : gaps) {
            // Each gap comes three times, so that some updates are expected.
            for (int repeat = 0; repeat < 3; repeat++) {
                long at = now + halfMillis * 500_000L;
                long waited = publish(at);
                assertThat(waited).isBetween(0L, HOLD);
                now = at + waited;
            }
        }
        runUntil(Long.MAX_VALUE);
    }

    /** Returns how long the update waited for the loop: 0 if the game had to wake it. */
    private long publish(long at) {
        runUntil(at);
        long takenAt = lookout.looksBy(at + HOLD) ? looks.element().at() : at;
        runUntil(takenAt);
        lookout.published(at);
        return takenAt - at;
    }

    private void runUntil(long time) {
        while (!looks.isEmpty() && looks.peek().at() <= time) {
            looks.remove().task().run();
        }
    }
}
