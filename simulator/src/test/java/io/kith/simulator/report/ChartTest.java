package io.kith.simulator.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.simulator.baselines.Policy;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChartTest {
    @Test
    void anAxisEndsAtTheFirstRoundNumberThatHoldsItsValues() {
        assertThat(Axis.upTo("", Unit.PERCENT, 0.27).ticks())
                .extracting(Axis.Tick::label)
                .containsExactly("0%", "5%", "10%", "15%", "20%", "25%", "30%");
        assertThat(Axis.upTo("", Unit.NUMBER, 0).high()).isEqualTo(1);
    }

    @Test
    void labelsStayTextAndMissingValuesAreNotDrawn() {
        Chart chart = new Chart(Axis.categories("\"x\"", List.of("<b>", "%d")), Axis.upTo("y", Unit.NUMBER, 1), 1);

        String svg = chart.bars(List.of(Series.inOrder(Policy.DEFAULT.label(), 1, Double.NaN)))
                .toString();

        assertThat(svg).contains("&lt;b&gt;", "&quot;x&quot;", ">%d<").containsOnlyOnce("<rect");
    }
}
