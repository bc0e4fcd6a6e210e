package io.kith.protocol.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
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
}
