package io.kith.agent.session;

import static io.kith.protocol.time.Nanos.millis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Motion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class DeadReckoningTest {
    private final DeadReckoning reckoning = new DeadReckoning();

    @Test
    void aPlayerWhoStandsStillIsReportedOnce() {
        assertThat(reportsOver(10, time -> 5)).hasSize(1);
    }

    @Test
    void aSteadyCourseIsReportedOnlyEveryFewSeconds() {
        List<Motion> reports = reportsOver(10, time -> 8 * time);

        assertThat(reports).hasSizeLessThanOrEqualTo(5);
        assertThat(reports.get(reports.size() - 1).getVx()).isCloseTo(8, within(0.01f));
    }

    @Test
    void aStopIsReportedWithNoVelocityAndTheTruePlace() {
        List<Motion> reports = reportsOver(2, time -> 8 * Math.min(time, 1));

        assertThat(reports.get(reports.size() - 1))
                .isEqualTo(Motion.newBuilder().setX(8).build());
    }

    @Test
    void aTeleportIsNeverTakenForSpeed() {
        assertThat(reportsOver(2, time -> time < 1 ? 0 : 5000))
                .containsExactly(
                        Motion.getDefaultInstance(),
                        Motion.newBuilder().setX(5000).build());
    }

    /** A game at 50 frames a second, in a world of radius 100. */
    private List<Motion> reportsOver(int seconds, DoubleUnaryOperator xAtTime) {
        reckoning.setRadii(100, 100);
        List<Motion> reports = new ArrayList<>();
        for (int frame = 0; frame < 50 * seconds; frame++) {
            long now = millis(20L * frame);
            reckoning.moveTo(xAtTime.applyAsDouble(frame / 50.0), 0, 0, now);
            if (reckoning.isDue(false, now)) {
                FromAgent.Builder report = FromAgent.newBuilder();
                reckoning.write(report, false, now);
                reports.add(report.getMotion());
            }
        }
        return reports;
    }
}
