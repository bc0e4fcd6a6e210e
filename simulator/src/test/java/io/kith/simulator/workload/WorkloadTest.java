package io.kith.simulator.workload;

import static io.kith.protocol.time.Nanos.millis;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadTest {
    @Test
    void uplinksAndOptOutsGetTheirExactShares() {
        Workload workload =
                Workload.builder().durationSeconds(1).optOutShare(0.2).build();

        assertThat(workload.players().stream().collect(groupingBy(Player::uplinkKbps, counting())))
                .isEqualTo(Map.of(512, 48L, 1000, 144L, 2000, 48L));
        assertThat(workload.players()).filteredOn(Player::optedOut).hasSize(48);
    }

    @Test
    void modernUplinksFollowThePanel() {
        assertThat(Uplinks.parse("Modern").kbpsAt(0.01)).isEqualTo(1_000);
        assertThat(Uplinks.MODERN.kbpsAt(0.5)).isEqualTo(18_400);
        assertThat(Uplinks.MODERN.kbpsAt(0.85)).isEqualTo(36_500);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "fast", "0", "-5", "1,000", "512:0", "512:20,"})
    void anUplinkThatMakesNoSenseIsRefused(String text) {
        assertThatThrownBy(() -> Uplinks.parse(text)).isInstanceOf(InputException.class);
    }

    @Property(tries = 20, seed = "1")
    void aSeedFixesTheCrowdWhateverTheDurationAndNobodyOutrunsEightUnitsASecond(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 40) int players) {
        WorkloadBuilder builder = Workload.builder().seed(seed).crowdSize(players);
        Workload shorter = builder.durationSeconds(60).build();
        Workload longer = builder.durationSeconds(90).build();
        Position here = new Position();
        Position there = new Position();
        for (int player = 0; player < players; player++) {
            for (long time = Workload.START; time < shorter.end(); time += millis(500)) {
                assertThat(shorter.locate(player, time, here)).isTrue();
                assertThat(longer.locate(player, time, there) && here.isWithin(0, there))
                        .isTrue();
                assertThat(longer.locate(player, time + millis(500), there) && here.isWithin(4.001, there))
                        .isTrue();
            }
        }
    }

    @Test
    void playersAreAConnectedPartAndShareFriendsWhoDoNotPlay() {
        // Four people who all know each other, and a lone pair.
        int[][] everyone = {{1}, {0}, {3, 4, 5}, {2, 4, 5}, {2, 3, 5}, {2, 3, 4}};
        FriendGraph graph = FriendGraph.around(everyone, 3, new SplittableRandom(1));

        assertThat(graph.areFriends(0, 1) && graph.areFriends(1, 2)).isTrue();
        assertThat(graph.sharedFriends(0, 1)).isEqualTo(2);
        assertThatThrownBy(() -> FriendGraph.around(everyone, 5, new SplittableRandom(1)))
                .hasMessageContaining("has 4 people, too few for 5 players");
    }

    @Test
    void theOrderAndRepeatsOfAFriendsFileChangeNothing(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("friends.txt"), "3 2\n1 2\n2 3\n4 2\n");

        assertThat(Friendships.read(file)).isDeepEqualTo(new int[][] {{1}, {0, 2, 3}, {1}, {1}});
    }
}
