package io.kith.protocol.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AlarmsTest {
    private final Alarms<String> alarms = new Alarms<>();
    private final Alarms.Alarm<String> first = new Alarms.Alarm<>("first");
    private final Alarms.Alarm<String> second = new Alarms.Alarm<>("second");

    @Test
    void eachAlarmRingsOnceAtItsEarliestDeadline() {
        alarms.set(first, 30);
        alarms.set(second, 20);
        alarms.set(first, 10);
        alarms.set(second, 40);

        assertThat(alarms.poll(9)).isNull();
        assertThat(Stream.generate(() -> alarms.poll(50)).limit(3)).containsExactly("first", "second", null);
    }

    @Test
    void aCancelledAlarmIsNotDue() {
        alarms.set(first, 10);
        first.cancel();

        assertThat(alarms.next()).isEqualTo(Nanos.NEVER);
    }

    @Property(seed = "1", tries = 100)
    void alarmsRingInOrderWhateverWasSetAndCancelled(@ForAll long seed) {
        Random random = new Random(seed);
        Alarms<Integer> many = new Alarms<>();
        List<Alarms.Alarm<Integer>> each =
                Stream.iterate(0, i -> i + 1).limit(40).map(Alarms.Alarm::new).toList();
        Map<Integer, Long> expected = new HashMap<>();
        for (int step = 0; step < 200; step++) {
            int which = random.nextInt(each.size());
            long at = random.nextLong(1L << 60);
            if (random.nextInt(4) == 0) {
                each.get(which).cancel();
                expected.remove(which);
            } else {
                many.set(each.get(which), at);
                expected.merge(which, at, Math::min);
            }
        }

        assertThat(Stream.generate(() -> many.poll(1L << 60)).takeWhile(Objects::nonNull))
                .containsExactlyElementsOf(expected.keySet().stream()
                        .sorted(Comparator.comparing(expected::get))
                        .toList());
    }
}
