package io.kith.simulator.rooms;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.PeerStats;
import io.kith.agent.RoomEvent;
import io.kith.protocol.rpc.room.Pulse;
import io.kith.protocol.rpc.room.Strength;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Topic;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

class SuccessionTest {
    @Test
    void theNextHostHasAnAcknowledgedSnapshotEvenIfItsRankHasJustRisen() {
        Party party = Party.of(6);
        CompletableFuture<Long> saved = party.get(0).save(new byte[60_000]);
        assertThat(party.venue.runUntil(saved::isDone, millis(1), seconds(3))).isTrue();
        VirtualMember upstart = party.get(5);

        upstart.act((session, now) -> session.setAttributes(Map.of("seniority", "99"), now));
        party.venue.runUntil(
                () -> party.all.stream()
                        .allMatch(member -> member.table().get(0).equals(upstart.player)),
                millis(1),
                seconds(3));
        party.get(0).crash();
        assertThat(upstart.session().snapshot()).isEmpty();
        party.run(2);

        party.assertOneRoomUnder(upstart);
        assertThat(last(upstart).snapshot().orElseThrow().state()).hasSize(60_000);
    }

    @Test
    void aHostForTheSecondTimeDoesNotGoBackToWhatItSavedTheFirst() {
        Party party = Party.of(7);
        party.split(0, 5, 6);
        party.run(3);
        CompletableFuture<Long> minoritys = party.get(0).save(new byte[] {0});
        // So large that it reaches only the heirs in time, and the last two members keep the minority's.
        CompletableFuture<Long> majoritys = party.get(1).save(new byte[60_000]);
        party.run(1);
        party.venue.heal();
        party.run(3);
        assertThat(List.of(minoritys, majoritys))
                .allSatisfy(saved -> assertThat(saved).isCompleted());
        assertThat(party.get(6).session().snapshot().orElseThrow().state()).containsExactly(0);

        party.get(1).crash();
        party.run(1.5);

        party.assertOneRoomUnder(party.get(0));
        assertThat(last(party.get(0)).host()).isEqualTo(party.get(0).player);
        assertThat(last(party.get(0)).snapshot().orElseThrow().state()).hasSize(60_000);
    }

    @Test
    void aSnapshotThatNobodyElseHoldsIsNotAcknowledged() {
        Party party = Party.of(3);
        party.split(0);

        CompletableFuture<Long> saved = party.get(0).save(new byte[] {1});
        party.run(5);
        assertThat(saved).isNotDone();

        party.venue.heal();
        party.run(3);
        assertThat(saved).isCompletedExceptionally();
    }

    @Test
    void aPoliteExitHandsOverEvenAnUnacknowledgedSnapshotWithinTwoRoundTrips() {
        Party party = Party.of(5);
        long roundTrip = party.all.stream()
                .skip(1)
                .mapToLong(member -> Party.contact(party.get(0), member).roundTripNanos())
                .max()
                .orElseThrow();

        assertThat(party.get(0).save(new byte[] {1})).isNotDone();
        assertThat(party.get(0).save(new byte[] {2})).isNotDone();
        party.get(0).leave();
        party.venue.run(2 * roundTrip);

        party.assertOneRoomUnder(party.get(1));
        assertThat(last(party.get(1)).snapshot().orElseThrow().state()).containsExactly(2);
        assertThat(party.get(4).events).contains(new RoomEvent.Parted(party.get(0).player, RoomEvent.Parting.LEFT));
    }

    @Test
    void aHostAndBothItsHeirsMayCrashTogether() {
        Party party = Party.of(7);

        party.all.subList(0, 3).forEach(VirtualMember::crash);
        party.run(3);

        party.assertOneRoomUnder(party.get(3));
    }

    @Test
    void eachSideOfALongSplitHasAHostAndTheMajoritysSnapshotWins() {
        Party party = Party.of(5);
        party.split(0, 1);
        party.run(4);
        assertThat(party.hosts()).containsExactly(party.get(0), party.get(2));
        assertThat(party.get(1).events(RoomEvent.Split.class))
                .last()
                .satisfies(split -> assertThat(split.majority()).isFalse());
        assertThat(party.get(4).events(RoomEvent.Split.class))
                .last()
                .satisfies(split -> assertThat(split.majority()).isTrue());
        CompletableFuture<Long> minoritys = party.get(0).save(new byte[] {0});
        CompletableFuture<Long> majoritys = party.get(2).save(new byte[] {2});
        party.run(90);
        assertThat(List.of(minoritys, majoritys))
                .allSatisfy(saved -> assertThat(saved).isCompleted());

        party.venue.heal();
        party.run(3);

        party.assertOneRoomUnder(party.get(2));
        assertThat(party.get(1).events(RoomEvent.Healed.class))
                .containsExactly(new RoomEvent.Healed(party.get(2).player, false));
        assertThat(party.get(4).events(RoomEvent.Healed.class))
                .containsExactly(new RoomEvent.Healed(party.get(2).player, true));
        assertThat(party.all)
                .allSatisfy(member -> assertThat(
                                member.session().snapshot().orElseThrow().state())
                        .containsExactly(2));
    }

    @Test
    void aMinorityCannotAdmitItsWayToAMajorityAndItsNewcomersSurviveTheMerge() {
        Party party = Party.of(5);
        party.split(0, 1);
        for (int i = 0; i < 3; i++) {
            VirtualMember newcomer = party.player();
            party.venue.split(List.of(newcomer));
            party.join(newcomer, party.get(0).session().invite());
        }
        party.run(40);

        assertThat(party.get(0).table()).hasSize(5);
        assertThat(party.get(0).session().hasMajority()).isFalse();
        assertThat(party.get(2).session().hasMajority()).isTrue();

        party.venue.heal();
        party.run(3);
        assertThat(party.playing()).hasSize(8);
        party.assertOneRoomUnder(party.get(2));
    }

    @Test
    void aMemberThatWasAloneFindsItsWayBackToAHostThatItHasNoPathTo() {
        Party party = Party.of(4);
        party.venue.cut(party.get(0).host, party.get(1).host);
        party.run(5);
        party.split(1);
        party.run(4);
        assertThat(party.get(1).table()).hasSize(1);

        party.venue.heal();
        party.run(3);

        party.assertOneRoomUnder(party.get(0));
    }

    @Test
    void crashesThatComeOneByOneDoNotUseUpTheMajority() {
        Party party = Party.of(5);

        for (int crashed = 4; crashed >= 2; crashed--) {
            party.get(crashed).crash();
            party.run(35);
        }

        assertThat(party.get(0).session().hasMajority()).isTrue();
    }

    @Test
    void aMemberWhoseStreamStopsWithItIsOutOfEveryTableWithin1800Ms() {
        Party party = Party.of(8);
        for (int crashed = 7; crashed >= 4; crashed--) {
            party.stream(64, 2);
            party.get(crashed).crash();
            party.run(1.8);

            party.assertOneRoomUnder(party.get(0));
        }
    }

    @Test
    void aMemberWhoClaimsToBeAStrongerHostUnseatsNobody() {
        Party party = Party.of(5);
        VirtualMember liar = party.get(1);

        for (int serial = 1_000_000; serial < 1_000_030; serial++) {
            Pulse claim = Pulse.newBuilder()
                    .setSerial(serial)
                    .setHost(Party.number(liar))
                    .setDoubts(Party.number(party.get(0)))
                    .setTerm(99)
                    .setStrength(Strength.newBuilder()
                            .setMajority(true)
                            .setCensus(99)
                            .setFollowers(64))
                    .build();
            for (int victim : new int[] {0, 2, 3, 4}) {
                liar.act((session, now) -> session.agent()
                        .mesh()
                        .uplink()
                        .post(
                                Party.contact(liar, party.get(victim)),
                                new Frame.Post(Topic.ROOM, claim.toByteString()),
                                now));
            }
            party.run(0.1);
        }

        assertThat(List.of(0, 2, 3, 4))
                .allSatisfy(honest -> assertThat(party.get(honest).events(RoomEvent.HostChanged.class))
                        .extracting(RoomEvent.HostChanged::host)
                        .containsExactly(party.get(0).player));
    }

    @Test
    void aQuietRoomOf64CostsItsHostUnder64KbpsAndAnOrdinaryMemberUnder4() {
        Party party = Party.of(64);
        party.run(8);
        ToLongFunction<VirtualMember> sent = member ->
                member.session().agent().stats(PeerStats.ServiceTraffic.NONE).sentBytes();
        long hostBefore = sent.applyAsLong(party.get(0));
        long memberBefore = sent.applyAsLong(party.get(63));

        party.run(20);

        assertThat((sent.applyAsLong(party.get(0)) - hostBefore) * 8 / 20).isLessThan(64_000);
        assertThat((sent.applyAsLong(party.get(63)) - memberBefore) * 8 / 20).isLessThan(4_000);
    }

    private static RoomEvent.HostChanged last(VirtualMember member) {
        List<RoomEvent.HostChanged> changes = member.events(RoomEvent.HostChanged.class);
        return changes.get(changes.size() - 1);
    }
}
