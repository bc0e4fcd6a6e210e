package io.kith.gateway.fanout;

import static io.kith.gateway.fanout.Arena.STATE;
import static io.kith.gateway.fanout.Arena.VOICE;
import static io.kith.gateway.fanout.Arena.WORLD;
import static io.kith.protocol.time.Nanos.millis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.protobuf.ByteString;
import io.kith.gateway.TestPlayer;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Ten players each send 1,000 bytes ten times a second to the next. Two of them have lent nothing. */
class ThinningTest {
    private static final int TICKS = 300;

    /** A copy costs its payload, 49 bytes of Kith's and 28 of IP and UDP. */
    private static final long NEEDED = 10 * 10 * (1000 + 49 + 28);

    private double freeRidersPriority = 0.1;
    private double lendersPriority = 0.5;

    private final Arena arena = new Arena();
    private final Arena.Site site = arena.site();
    private final List<TestPlayer> players = site.seat(10);
    private final List<TestPlayer> freeRiders = players.subList(0, 2);
    private final List<TestPlayer> lenders = players.subList(2, 10);

    @Test
    void aWorldWithinItsBudgetLosesNothing() {
        play(NEEDED * 11 / 10, player -> STATE);

        assertThat(lostShare(players)).isZero();
    }

    @Test
    void onHalfTheBudgetLendersLoseAtMostHalfAsMuchAsFreeRiders() {
        play(NEEDED / 2, player -> STATE);

        assertThat(lostShare(lenders)).isLessThanOrEqualTo(lostShare(freeRiders) / 2);
        assertThat(site.gateway.counters().worlds().get(WORLD).bytes()).isCloseTo(30 * NEEDED / 2, withinPercentage(3));
        assertThat(site.drops(Drop.OVER_BUDGET)).isEqualTo(Math.round(lostShare(players) * 10 * TICKS));
    }

    @Test
    void heavyUsersAreToldApartThoughAllTheirPrioritiesAreSmall() {
        freeRidersPriority = 0.005;
        lendersPriority = 0.015;
        play(NEEDED / 2, player -> STATE);

        assertThat(lostShare(lenders)).isLessThanOrEqualTo(lostShare(freeRiders) / 2);
    }

    @Test
    void theLowestKeepEveryTwentiethUpdate() {
        play(NEEDED / 2, player -> STATE);

        List<Integer> heard = players.get(1).heardFrom(freeRiders.get(0)).stream()
                .filter(n -> n >= 50)
                .toList();
        assertThat(heard).hasSizeBetween(12, 13);
        assertThat(IntStream.range(1, heard.size()).map(i -> heard.get(i) - heard.get(i - 1)))
                .allMatch(gap -> gap >= 19 && gap <= 21);
    }

    @Test
    void aChannelsPriorityComesBeforeAPlayers() {
        play(NEEDED / 2, player -> freeRiders.contains(player) ? VOICE : STATE);

        assertThat(lostShare(freeRiders)).isLessThan(0.02);
        assertThat(lostShare(lenders)).isGreaterThan(0.55);
    }

    @Test
    void onlyWorldsWithABudgetNeedPriorities() {
        play(0, player -> STATE);

        assertThat(site.gateway.playersToRank()).isEmpty();
        assertThat(lostShare(players)).isZero();
    }

    private void play(long budget, Function<TestPlayer, Integer> channel) {
        site.tell(ToGateway.newBuilder().addWorlds(Arena.rules(WORLD).setBudgetBytesPerSecond(budget)));
        players.forEach(source -> arena.route(source, channel.apply(source), List.of(receiverOf(source))));
        for (int tick = 0; tick < TICKS; tick++) {
            for (TestPlayer source : players) {
                source.publish(channel.apply(source), 1000, arena.now);
                arena.advance(millis(10));
            }
            site.gateway.rank(site.gateway.playersToRank().stream()
                    .collect(Collectors.toMap(
                            name -> name,
                            name -> Set.of("player-1", "player-2").contains(name)
                                    ? freeRidersPriority
                                    : lendersPriority)));
        }
        arena.settle();
    }

    private TestPlayer receiverOf(TestPlayer source) {
        return players.get(source.member % players.size());
    }

    private double lostShare(List<TestPlayer> sources) {
        int heard = sources.stream()
                .mapToInt(source -> receiverOf(source).heardFrom(source).size())
                .sum();
        return 1 - (double) heard / (sources.size() * TICKS);
    }

    @Test
    void aSourceIsToldHowMuchOfItsStreamIsDroppedAndOthersAreToldNothing() {
        play(NEEDED * 9 / 10, player -> STATE);

        assertThat(freeRiders.get(0).controls)
                .filteredOn(Control::hasThinned)
                .hasSizeBetween(10, 16)
                .last()
                .satisfies(last ->
                        assertThat(last.getThinned().getDroppedPercent()).isBetween(30, 70));
        assertThat(lenders.get(0).controls.stream().filter(Control::hasThinned)).hasSizeLessThanOrEqualTo(1);
    }

    @Test
    void largeTunnelsTakeAtMostHalfOfABudgetAndKeysStillPass() {
        site.tell(ToGateway.newBuilder().addWorlds(Arena.rules(WORLD).setBudgetBytesPerSecond(20_000)));
        TestPlayer sender = players.get(0);
        TestPlayer receiver = players.get(1);
        for (int i = 0; i < 1000; i++) {
            sender.send(arena.now, new Frame.Tunnel(receiver.member, ByteString.copyFrom(new byte[1000 - 7])));
            sender.send(arena.now, new Frame.Tunnel(players.get(2).member, ByteString.copyFrom(new byte[70])));
            arena.advance(millis(10));
        }
        arena.settle();

        // Ten seconds at ten a second, and a burst of one second more.
        assertThat(receiver.tunnels).hasSizeBetween(108, 110);
        assertThat(players.get(2).tunnels).hasSize(1000);
    }
}
