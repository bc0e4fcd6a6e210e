package io.kith.agent.room;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankingTest {
    private record Machine(double ram, double gpuSpeed, double gram) {}

    @Test
    void thePlayersOfThePapersTable2Rank6And12And9And4() {
        List<Machine> players = List.of(
                new Machine(8, 1.3, 1.5), new Machine(16, 2.7, 2), new Machine(6, 2.3, 2), new Machine(4, 1.8, 1));

        assertThat(Ranking.ranks(players, List.of(Machine::ram, Machine::gpuSpeed, Machine::gram)))
                .containsExactly(6, 12, 9, 4);
    }

    @ParameterizedTest(name = "{0} members at {1}% have a panel of {2}, of whom {3} expel")
    @CsvSource({"4, 20, 3, 2", "19, 20, 3, 2", "20, 20, 4, 3", "29, 20, 5, 3", "64, 20, 12, 7", "10, 100, 9, 5"})
    void aPanelIsAShareOfTheRoomButAtLeastThreeAndNeverEveryone(int members, int percent, int panel, int votes) {
        assertThat(Ranking.panelSize(members, percent)).isEqualTo(panel);
        assertThat(Ranking.votesToExpel(panel)).isEqualTo(votes);
    }

    @Test
    void threeMembersHaveNoPanel() {
        assertThat(Ranking.panelSize(3, 100)).isZero();
    }

    @Property(tries = 100, seed = "7")
    void oneAttributeRanksAMemberByItsLastPlaceInAscendingOrder(
            @ForAll @Size(max = 64) List<@IntRange(max = 9) Integer> values) {
        List<Integer> ascending = values.stream().sorted().toList();

        assertThat(Ranking.ranks(values, List.of(Integer::doubleValue)))
                .containsExactly(values.stream()
                        .mapToInt(value -> ascending.lastIndexOf(value) + 1)
                        .toArray());
    }
}
