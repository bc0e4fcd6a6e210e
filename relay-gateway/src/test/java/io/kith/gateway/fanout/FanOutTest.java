package io.kith.gateway.fanout;

import static io.kith.gateway.fanout.Arena.HOP;
import static io.kith.gateway.fanout.Arena.STATE;
import static io.kith.gateway.fanout.Arena.VOICE;
import static io.kith.gateway.fanout.Arena.WORLD;
import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.gateway.TestPlayer;
import io.kith.protocol.rpc.GatewayTotal;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FanOutTest {
    private final Arena arena = new Arena();
    private final Arena.Site site = arena.site();
    private final TestPlayer alice = site.seat();
    private final TestPlayer bob = site.seat();
    private final TestPlayer carol = site.seat();

    @Test
    void anUpdateReachesItsOwnChannelsRouteUnchangedAndNamesItsSource() {
        arena.route(alice, STATE, List.of(bob, carol));
        arena.route(alice, VOICE, List.of(bob));
        SealedUpdate state = alice.publish(STATE, 1024, arena.now);
        SealedUpdate voice = alice.publish(VOICE, 80, arena.now);
        arena.settle();

        assertThat(bob.updates).containsExactly(new Frame.Forwarded(1, state), new Frame.Forwarded(1, voice));
        assertThat(carol.updates).containsExactly(new Frame.Forwarded(1, state));
        assertThat(alice.updates).isEmpty();
    }

    @Test
    void aNewRouteReplacesTheOld() {
        arena.route(alice, STATE, List.of(bob));
        alice.publish(STATE, 10, arena.now);
        arena.route(alice, STATE, List.of(carol));
        alice.publish(STATE, 10, arena.now);
        arena.settle();

        assertThat(bob.heardFrom(alice)).containsExactly(0);
        assertThat(carol.heardFrom(alice)).containsExactly(1);
    }

    @Test
    void aRouteCannotRepeatAReceiverOrNameItsSource() {
        arena.route(alice, STATE, List.of(bob, bob, alice, bob));
        alice.publish(STATE, 10, arena.now);
        arena.settle();

        assertThat(bob.updates).hasSize(1);
        assertThat(alice.updates).isEmpty();
    }

    @Test
    void aRouteOfMoreThan256IsRefusedAndChangesNothing() {
        arena.route(alice, STATE, List.of(bob));
        alice.route(STATE, IntStream.range(3, 3 + 257).boxed().toList(), arena.now);
        alice.publish(STATE, 10, arena.now);
        arena.settle();

        assertThat(bob.updates).hasSize(1);
        assertThat(carol.updates).isEmpty();
        assertThat(site.drops(Drop.TOO_LONG)).isEqualTo(1);
    }

    @Test
    void nothingCrossesIntoAnotherWorld() {
        site.tell(ToGateway.newBuilder().addWorlds(Arena.rules("other")));
        TestPlayer stranger = arena.player();
        site.admit(stranger, "other");
        arena.settle();

        arena.route(alice, STATE, List.of(stranger));
        alice.publish(STATE, 10, arena.now);
        alice.send(arena.now, new Frame.Tunnel(stranger.member, ByteString.copyFromUtf8("key")));
        arena.settle();

        assertThat(stranger.arrivals).isEmpty();
        assertThat(site.drops(Drop.UNKNOWN_PLAYER)).isEqualTo(2);
    }

    @Test
    void aRouteMayNameAPlayerWhoIsAdmittedLater() {
        TestPlayer late = arena.player();
        arena.route(alice, STATE, List.of(late));
        arena.settle();
        site.admit(late, WORLD);
        arena.settle();
        alice.publish(STATE, 10, arena.now);
        arena.settle();

        assertThat(late.updates).hasSize(1);
    }

    @Test
    void smallUpdatesForOneReceiverShareADatagramAndWaitAtMostFourMilliseconds() {
        arena.route(alice, STATE, List.of(carol));
        arena.route(bob, STATE, List.of(carol));
        arena.settle();
        arena.log.clear();
        long start = arena.now;
        alice.publish(STATE, 100, arena.now);
        arena.advance(millis(3));
        bob.publish(STATE, 100, arena.now);
        arena.settle();

        assertThat(arena.sentTo(arena.addressOf(carol)))
                .extracting(Arena.Sent::updates)
                .containsExactly(2);
        assertThat(carol.arrivals).containsOnly(start + 2 * HOP + millis(4));
    }

    @Test
    void anUpdateThatFillsADatagramDoesNotWait() {
        arena.route(alice, STATE, List.of(bob));
        long start = arena.now;
        alice.publish(STATE, 1000, arena.now);
        arena.settle();

        assertThat(bob.arrivals).containsExactly(start + 2 * HOP);
    }

    @Test
    void aSourceTunnelsKeysTo256ReceiversAtOnceAndOneDatagramThenReachesThemAll() {
        List<TestPlayer> receivers = site.seat(256);
        ByteString key = ByteString.copyFrom(new byte[70]);
        receivers.forEach(receiver -> alice.send(arena.now, new Frame.Tunnel(receiver.member, key)));
        arena.route(alice, STATE, receivers);
        alice.publish(STATE, 1024, arena.now);
        arena.settle();

        assertThat(receivers).allSatisfy(receiver -> {
            assertThat(receiver.tunnels).containsExactly(new Frame.Tunnel(alice.member, key));
            assertThat(receiver.updates).hasSize(1);
        });
    }

    @ParameterizedTest
    @CsvSource({
        // Ten seconds at the channel's 20,000 bytes a second, or at 128 updates a second, and a burst of two more.
        "1000, 240",
        "10, 1536"
    })
    void aFloodIsCutToTheLimitsAndTheRestCounted(int updateBytes, int allowed) {
        arena.route(alice, STATE, List.of(bob));
        for (int i = 0; i < 5000; i++) {
            alice.publish(STATE, updateBytes, arena.now);
            arena.advance(millis(2));
        }
        arena.settle();

        assertThat(bob.updates.size()).isBetween(allowed - 2, allowed);
        assertThat(site.drops(Drop.RATE_LIMITED)).isEqualTo(5000 - bob.updates.size());
    }

    @Test
    void aFloodOfTunnelsIsCutAndSparesOtherPlayers() {
        Frame toBob = new Frame.Tunnel(bob.member, ByteString.copyFrom(new byte[1024 - 7]));
        IntStream.range(0, 600).forEach(i -> alice.send(arena.now, toBob));
        carol.send(arena.now, toBob);
        arena.settle();

        assertThat(bob.tunnels).hasSize(512 + 1);
        assertThat(site.drops(Drop.RATE_LIMITED)).isEqualTo(600 - 512);
    }

    @Test
    void theLastOfAFloodOfRoutesStillTakesEffect() {
        IntStream.range(0, 450).forEach(i -> arena.route(alice, STATE, List.of(bob)));
        arena.route(alice, STATE, List.of(carol));
        arena.advance(seconds(2));
        alice.publish(STATE, 10, arena.now);
        arena.settle();

        assertThat(site.drops(Drop.RATE_LIMITED)).isPositive();
        assertThat(bob.updates).isEmpty();
        assertThat(carol.updates).hasSize(1);
    }

    @Test
    void aPlayerCannotSendWhatOnlyAGatewayMay() {
        SealedUpdate update = new SealedUpdate(STATE, 0, 0, 0, ByteString.EMPTY);
        alice.send(
                arena.now,
                new Frame.Forwarded(carol.member, update),
                new Frame.Passed(0, carol.member, List.of(bob.member), update),
                new Frame.PassedTunnel(0, carol.member, bob.member, ByteString.EMPTY),
                new Frame.Tunnel(alice.member, ByteString.EMPTY));
        arena.settle();

        assertThat(bob.arrivals).isEmpty();
        assertThat(site.drops(Drop.UNEXPECTED)).isEqualTo(4);
    }

    @Test
    void channelsThatTheWorldLacksAreCounted() {
        alice.route(-1, List.of(bob.member), arena.now);
        alice.route(5, List.of(bob.member), arena.now);
        alice.publish(5, 10, arena.now);
        arena.settle();

        assertThat(bob.updates).isEmpty();
        assertThat(site.drops(Drop.UNKNOWN_CHANNEL)).isEqualTo(2);
    }

    @Test
    void eachBadDatagramIsCountedByItsFaultAndGetsNoReply() {
        arena.route(alice, STATE, List.of(bob));
        arena.settle();
        alice.publish(STATE, 10, arena.now);
        byte[] good = arena.log.get(arena.log.size() - 1).bytes().toByteArray();
        arena.settle();
        arena.log.clear();

        for (byte[] bad : List.of(new byte[28], new byte[1201], flip(good, 0), flip(good, 1), good, flip(good, 11))) {
            site.gateway.receive(bad, bad.length, arena.addressOf(carol), arena.now);
        }
        arena.settle();

        assertThat(List.of(
                        Drop.TOO_SHORT,
                        Drop.TOO_LONG,
                        Drop.UNKNOWN_VERSION,
                        Drop.UNKNOWN_CONNECTION,
                        Drop.REPLAYED,
                        Drop.FORGED))
                .allSatisfy(reason -> assertThat(site.drops(reason)).isEqualTo(1));
        assertThat(arena.log).isEmpty();
    }

    @Test
    void countersMatchTheWireAndUsageIsARunningTotalOfPayloadBytes() {
        arena.route(alice, STATE, List.of(bob, carol));
        alice.publish(STATE, 300, arena.now);
        arena.settle();
        List<GatewayTotal> first = site.gateway.takeUsage();
        assertThat(site.gateway.takeUsage()).isEmpty();
        alice.publish(STATE, 50, arena.now);
        arena.settle();
        site.tell(ToGateway.newBuilder().addReleases(Arena.seatOf(alice)));

        GatewayTotal.Builder total =
                GatewayTotal.newBuilder().setTally(first.get(0).getTally()).setPlayer("player-1");
        assertThat(first).containsExactly(total.setBytes(600).build());
        assertThat(site.gateway.takeUsage()).containsExactly(total.setBytes(700).build());
        long wireBytes = arena.log.stream()
                .filter(sent -> sent.from().equals(site.address))
                .mapToLong(Arena.Sent::wireBytes)
                .sum();
        assertThat(site.gateway.counters().worlds().get(WORLD))
                .returns(2, Counters.OfWorld::players)
                .returns(4L, Counters.OfWorld::copies)
                .returns(4L, counters -> counters.copiesByChannel().get(STATE))
                .returns(wireBytes, Counters.OfWorld::bytes);
    }

    @Test
    void aTotalThatTheLedgerMayHaveForgottenIsNotContinued() {
        arena.route(alice, STATE, List.of(bob));
        alice.publish(STATE, 300, arena.now);
        arena.settle();
        long first = site.gateway.takeUsage().get(0).getTally();
        arena.advance(seconds(2 * 3600));
        alice.publish(STATE, 50, arena.now);
        arena.settle();

        assertThat(site.gateway.takeUsage()).singleElement().satisfies(total -> {
            assertThat(total.getTally()).isNotEqualTo(first);
            assertThat(total.getBytes()).isEqualTo(50);
        });
    }

    private static byte[] flip(byte[] datagram, int index) {
        byte[] changed = datagram.clone();
        changed[index] ^= 0x40;
        return changed;
    }
}
