package io.kith.gateway.fanout;

import static io.kith.gateway.fanout.Arena.STATE;
import static io.kith.gateway.fanout.Arena.WORLD;
import static io.kith.gateway.fanout.Arena.seatOf;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.gateway.TestPlayer;
import io.kith.protocol.Endpoints;
import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.Admitted;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.Located;
import io.kith.protocol.rpc.Superseded;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.wire.Drop;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeatingTest {
    private final Arena arena = new Arena();
    private final Arena.Site site = arena.site(3);
    private final TestPlayer alice = site.seat();
    private final TestPlayer bob = site.seat();

    @Test
    void statusesComeAsOftenAsTheRegistrationPromises() {
        assertThat(site.reports.get(0).getRegistration().getStatusIntervalMillis())
                .isEqualTo(200);
        site.reports.clear();
        arena.advance(seconds(10));

        assertThat(site.reports).filteredOn(FromGateway::hasStatus).hasSize(50);
    }

    @Test
    void anAddressThatHasNotAnsweredGetsOnlyAFewSmallProbes() {
        TestPlayer deaf = arena.player();
        site.admit(deaf, WORLD);
        InetSocketAddress address = arena.addressOf(deaf);
        arena.loses = sent -> sent.from().equals(address) || sent.to().equals(address);
        arena.route(alice, STATE, List.of(deaf));
        for (int i = 0; i < 30; i++) {
            alice.publish(STATE, 1000, arena.now);
            arena.advance(seconds(1));
        }

        assertThat(arena.sentTo(address))
                .hasSize(1 + 4)
                .allMatch(sent -> sent.bytes().size() == 48);
        assertThat(site.drops(Drop.NO_PATH)).isEqualTo(30);
        assertThat(site.reported(FromGateway::getLocatedList)).containsExactly(located(alice), located(bob));
    }

    @Test
    void aPlayerWhoseAddressChangesIsFollowedAndReported() {
        arena.route(alice, STATE, List.of(bob));
        arena.rebind(bob);
        bob.publish(STATE, 10, arena.now);
        arena.settle();
        alice.publish(STATE, 10, arena.now);
        arena.settle();

        assertThat(site.reported(FromGateway::getLocatedList)).endsWith(located(bob));
        assertThat(arena.sentTo(arena.addressOf(bob))).anyMatch(sent -> sent.updates() == 1);
    }

    @Test
    void aSeatIsLostAfterAMinuteOfSilenceButAnIdlePlayerStays() {
        arena.loses = sent -> sent.from().equals(arena.addressOf(bob));
        arena.advance(seconds(59));
        assertThat(site.reported(FromGateway::getLostList)).isEmpty();
        arena.advance(seconds(2));
        assertThat(site.reported(FromGateway::getLostList)).containsExactly(seatOf(bob));
        arena.advance(seconds(300));
        assertThat(site.status().getSeats()).isEqualTo(1);
    }

    @Test
    void theHeldSaltKeepsTheConnectionAndItsRoutes() {
        arena.route(alice, STATE, List.of(bob));
        arena.settle();
        FromGateway answer = site.tell(ToGateway.newBuilder().addAdmits(again(alice)));
        alice.publish(STATE, 10, arena.now);
        arena.settle();

        assertThat(answer.getAdmitted(0).getSalt()).isEqualTo(alice.connection().salt());
        assertThat(answer.getLocatedList()).containsExactly(located(alice));
        assertThat(bob.updates).hasSize(1);
    }

    @Test
    void aSaltIsNeverUsedAgainOnceItsConnectionIsGone() {
        FromGateway answer =
                site.tell(ToGateway.newBuilder().addReleases(seatOf(alice)).addAdmits(again(alice)));
        alice.publish(STATE, 10, arena.now);
        arena.settle();

        assertThat(answer.getAdmitted(0).getSalt())
                .isNotEqualTo(alice.connection().salt());
        assertThat(site.drops(Drop.UNKNOWN_CONNECTION)).isEqualTo(1);
    }

    @Test
    void admissionIsRefusedForABadKeyAnUnknownWorldOrAFullGateway() {
        Admit smallOrderKey = bob.admit(WORLD).toBuilder()
                .setPublicKey(ByteString.copyFrom(new byte[32]))
                .build();
        Admit nowhere = arena.player().admit("nowhere");
        Admit third = arena.player().admit(WORLD);
        Admit fourth = arena.player().admit(WORLD);
        FromGateway answer = site.tell(
                ToGateway.newBuilder().addAllAdmits(List.of(smallOrderKey, nowhere, third, fourth, again(bob))));
        arena.advance(seconds(1));

        assertThat(answer.getRefusedList()).containsExactly(seatOf(bob), nowhere.getSeat(), fourth.getSeat());
        assertThat(answer.getAdmittedList())
                .extracting(Admitted::getSeat)
                .containsExactly(third.getSeat(), seatOf(bob));
        assertThat(answer.getAdmitted(1).getSalt()).isEqualTo(bob.connection().salt());
        assertThat(site.status().getRoom()).isZero();
    }

    @Test
    void streamsGoOnWhileTheTrackerIsDown() {
        arena.route(alice, STATE, List.of(bob));
        site.line.close();
        arena.advance(seconds(600));
        alice.publish(STATE, 10, arena.now);
        arena.settle();

        assertThat(bob.updates).hasSize(1);
    }

    @Test
    void aTrackerThatHasLostTheWorldIsToldSoAndDoesNoHarm() {
        TrackerLine former = site.line;
        site.line = site.connect();
        site.tell(ToGateway.newBuilder().addWorlds(Arena.rules(WORLD).setEpoch(2)));

        site.line = former;
        FromGateway answer = site.tell(ToGateway.newBuilder()
                .addClosedWorlds(WORLD)
                .addWorlds(Arena.rules(WORLD).clearChannels())
                .addReleases(seatOf(bob))
                .addAdmits(alice.admit(WORLD)));
        arena.route(alice, STATE, List.of(bob));
        alice.publish(STATE, 10, arena.now);
        arena.settle();

        assertThat(answer.getSupersededList())
                .containsExactly(
                        Superseded.newBuilder().setWorld(WORLD).setEpoch(2).build());
        assertThat(bob.updates).hasSize(1);
    }

    @Test
    void aSeatThatTheNewOwnerNeverNamesIsDroppedAfterAMinute() {
        site.line.close();
        site.line = site.connect();
        site.tell(ToGateway.newBuilder().addWorlds(Arena.rules(WORLD)).addAdmits(again(alice)));
        arena.advance(seconds(59));
        assertThat(site.reported(FromGateway::getLostList)).isEmpty();
        arena.advance(seconds(60));
        assertThat(site.reported(FromGateway::getLostList)).containsExactly(seatOf(bob));
    }

    @Test
    void aClosedWorldLosesItsSeatsAtOnceAndItsCountersLater() {
        site.tell(ToGateway.newBuilder().addClosedWorlds(WORLD));
        assertThat(site.gateway.counters().players()).isZero();
        assertThat(site.gateway.counters().worlds()).containsKey(WORLD);
        arena.advance(seconds(62));
        assertThat(site.gateway.counters().worlds()).isEmpty();
    }

    @Test
    void drainingIsReportedAtOnceAndEndsWithTheLastSeat() {
        site.gateway.drain();
        assertThat(site.status().getDraining()).isTrue();
        site.tell(ToGateway.newBuilder().addReleases(seatOf(alice)));
        assertThat(site.gateway.isDrained()).isFalse();
        site.tell(ToGateway.newBuilder().addReleases(seatOf(bob)));
        assertThat(site.gateway.isDrained()).isTrue();
    }

    @Test
    void drainingDoesNotWaitForPlayersWhoHaveNowhereToGo() {
        site.gateway.drain();
        site.tell(ToGateway.newBuilder().setNowhereToMove(true));
        assertThat(site.gateway.isDrained()).isTrue();
    }

    @Test
    void drainingWaitsForAWorldsNextOwnerAsLongAsAnyTrackerIsLeft() {
        TrackerLine otherReplica = site.connect();
        site.gateway.drain();
        site.line.close();
        assertThat(site.gateway.isDrained()).isFalse();
        otherReplica.close();
        assertThat(site.gateway.isDrained()).isTrue();
    }

    private static Admit again(TestPlayer player) {
        return player.admit(WORLD).toBuilder()
                .setHeldSalt(player.connection().salt())
                .build();
    }

    private Located located(TestPlayer player) {
        return Located.newBuilder()
                .setSeat(seatOf(player))
                .setAddress(Endpoints.of(arena.addressOf(player)))
                .build();
    }
}
