package io.kith.gateway.fanout;

import static io.kith.gateway.fanout.Arena.STATE;
import static io.kith.gateway.fanout.Arena.WORLD;
import static io.kith.gateway.fanout.Arena.seatOf;
import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.protobuf.ByteString;
import io.kith.gateway.TestPlayer;
import io.kith.protocol.link.Connection;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwoGatewaysTest {
    private final Arena arena = new Arena();
    private final Arena.Site west = arena.site();
    private final Arena.Site east = arena.site();

    @ParameterizedTest
    @CsvSource({"29, 1024, 1", "30, 1024, 2", "256, 100, 1"})
    void oneCopyCrossesForAsManyReceiversAsFitBesideIt(int count, int updateBytes, int crossings) {
        TestPlayer source = seat(west, 1).get(0);
        List<TestPlayer> receivers = seat(east, count);
        arena.route(source, STATE, receivers);
        SealedUpdate update = source.publish(STATE, updateBytes, arena.now);
        arena.settle();

        assertThat(receivers)
                .allSatisfy(receiver ->
                        assertThat(receiver.updates).containsExactly(new Frame.Forwarded(source.member, update)));
        assertThat(arena.sentTo(east.address).stream()
                        .mapToInt(Arena.Sent::updates)
                        .sum())
                .isEqualTo(crossings);
        assertThat(west.gateway.takeUsage()).isEmpty();
        assertThat(east.gateway.takeUsage()).singleElement().satisfies(total -> {
            assertThat(total.getPlayer()).isEqualTo(source.name);
            assertThat(total.getBytes()).isEqualTo((long) count * updateBytes);
        });
    }

    @Test
    void theLargestTunnelCrossesWithItsSendersNumber() {
        TestPlayer alice = seat(west, 1).get(0);
        TestPlayer bob = seat(east, 1).get(0);
        ByteString datagram = ByteString.copyFrom(new byte[Frame.Tunnel.MAX_DATAGRAM_BYTES]);
        alice.send(arena.now, new Frame.Tunnel(bob.member, datagram));
        arena.settle();

        assertThat(bob.tunnels).containsExactly(new Frame.Tunnel(alice.member, datagram));
    }

    @Test
    void updatesWaitForATrunkThatIsSlowToOpen() {
        arena.loses = sent -> arena.now < millis(500) && isOnTrunk(sent);
        TestPlayer alice = seat(west, 1).get(0);
        TestPlayer bob = seat(east, 1).get(0);
        arena.route(alice, STATE, List.of(bob));
        alice.publish(STATE, 100, arena.now);
        arena.advance(seconds(1));

        assertThat(bob.heardFrom(alice)).containsExactly(0);
    }

    @Test
    void aTrunkRecoversFromALongPartitionAndReplaysNothingStale() {
        TestPlayer alice = seat(west, 1).get(0);
        TestPlayer bob = seat(east, 1).get(0);
        arena.route(alice, STATE, List.of(bob));
        arena.loses = this::isOnTrunk;
        for (int second = 0; second < 210; second++) {
            if (second == 200) {
                arena.loses = sent -> false;
            }
            alice.publish(STATE, 100, arena.now);
            arena.advance(seconds(1));
        }

        assertThat(bob.heardFrom(alice)).endsWith(205, 206, 207, 208, 209).allMatch(sequence -> sequence >= 199);
    }

    @Test
    void aGatewayThatIsGoneIsNoLongerProbed() {
        TestPlayer bob = seat(east, 1).get(0);
        arena.loses = this::isOnTrunk;
        arena.place(bob);
        arena.advance(seconds(120));
        arena.log.clear();
        arena.advance(seconds(600));

        assertThat(arena.log).noneMatch(this::isOnTrunk);
    }

    @Test
    void aPlayerWhoMovesLosesNothingInEitherDirection() {
        TestPlayer mover = seat(west, 1).get(0);
        List<TestPlayer> others = List.of(seat(west, 1).get(0), seat(east, 1).get(0));
        arena.route(mover, STATE, others);
        others.forEach(other -> arena.route(other, STATE, List.of(mover)));

        Connection next = null;
        for (int tick = 0; tick < 400; tick++) {
            if (tick == 50) {
                arena.place(mover, west, east);
                next = east.admit(mover, WORLD);
            } else if (tick == 53) {
                mover.sendBy(next);
                arena.route(mover, STATE, others);
            } else if (tick == 255) {
                west.tell(ToGateway.newBuilder().addReleases(seatOf(mover)));
                arena.place(mover, east);
            }
            mover.publish(STATE, 100, arena.now);
            others.forEach(other -> other.publish(STATE, 100, arena.now));
            arena.advance(millis(10));
        }
        arena.settle();

        List<Integer> all = IntStream.range(0, 400).boxed().toList();
        for (TestPlayer other : others) {
            assertThat(other.heardFrom(mover)).containsExactlyInAnyOrderElementsOf(all);
            assertThat(mover.heardFrom(other)).containsAll(all).hasSizeLessThan(400 + 210);
        }
        assertThat(west.gateway.counters().players()).isEqualTo(1);
    }

    @Test
    void aMoveThatHasBegunIsAwaitedEvenIfOthersHaveNowhereToGo() {
        TestPlayer mover = seat(west, 2).get(0);
        west.gateway.drain();
        arena.place(mover, west, east);
        west.tell(ToGateway.newBuilder().setNowhereToMove(true));
        assertThat(west.gateway.isDrained()).isFalse();
        west.tell(ToGateway.newBuilder().addReleases(seatOf(mover)));
        assertThat(west.gateway.isDrained()).isTrue();
    }

    @Test
    void gatewaysThatDisagreeOnWhereAPlayerSitsDoNotPassItsCopiesBackAndForth() {
        TestPlayer alice = seat(west, 1).get(0);
        TestPlayer ghost = arena.player();
        arena.place(ghost, west, east);
        arena.settle();
        arena.route(alice, STATE, List.of(ghost));
        alice.publish(STATE, 100, arena.now);
        arena.settle();

        assertThat(arena.log)
                .filteredOn(sent -> isOnTrunk(sent) && sent.updates() > 0)
                .hasSize(1);
        assertThat(east.drops(Drop.NO_PATH)).isEqualTo(1);
    }

    @Test
    void twoGatewaysTogetherHoldOneBudget() {
        List<TestPlayer> players = new ArrayList<>(seat(west, 2));
        players.addAll(seat(east, 6));
        players.forEach(source -> arena.route(source, STATE, players));
        for (Arena.Site site : List.of(west, east)) {
            site.tell(ToGateway.newBuilder().addWorlds(Arena.rules(WORLD).setBudgetBytesPerSecond(300_000)));
        }
        for (int tick = 0; tick < 200; tick++) {
            players.forEach(source -> source.publish(STATE, 1000, arena.now));
            arena.advance(millis(100));
        }

        long bytes = Stream.of(west, east)
                .mapToLong(site -> site.gateway.counters().worlds().get(WORLD).bytes())
                .sum();
        assertThat(bytes).isCloseTo(20 * 300_000L, withinPercentage(3));
    }

    private boolean isOnTrunk(Arena.Sent sent) {
        return Set.of(west.address, east.address).containsAll(List.of(sent.from(), sent.to()));
    }

    private List<TestPlayer> seat(Arena.Site site, int count) {
        List<TestPlayer> players = site.seat(count);
        players.forEach(player -> arena.place(player, site));
        arena.advance(millis(50));
        return players;
    }
}
