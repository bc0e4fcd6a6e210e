package io.kith.simulator.rooms;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.agent.Invite;
import io.kith.agent.JoinException;
import io.kith.agent.Member;
import io.kith.agent.RoomEvent;
import io.kith.agent.RoomRules;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.InviteBody;
import io.kith.protocol.rpc.room.Note;
import io.kith.simulator.network.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JoiningTest {
    @Test
    void everyMemberHasThePapersTable2AndItsBestMachineIsTheNextHost() {
        Party party = new Party();
        RoomRules rules = RoomRules.defaults().withRanking(List.of("ram", "gpu", "gram"));
        VirtualMember a = party.player().found(rules, Map.of("ram", "8", "gpu", "1.3", "gram", "1.5"));
        VirtualMember b = party.player().join(a.session().invite(), Map.of("ram", "16", "gpu", "2.7", "gram", "2"));
        VirtualMember c = party.player().join(a.session().invite(), Map.of("ram", "6", "gpu", "2.3", "gram", "2"));
        VirtualMember d = party.player().join(a.session().invite(), Map.of("ram", "4", "gpu", "1.8", "gram", "1"));
        party.run(5);

        for (VirtualMember member : party.all) {
            assertThat(member.session().members().stream().collect(Collectors.toMap(Member::player, Member::rank)))
                    .isEqualTo(Map.of(a.player, 6, b.player, 12, c.player, 9, d.player, 4));
        }
        party.assertOneRoomUnder(a);

        a.crash();
        party.run(1.5);
        party.assertOneRoomUnder(b);
    }

    @Test
    void newAttributesReachEveryTable() {
        Party party = Party.of(3);

        party.get(2).act((session, now) -> session.setAttributes(Map.of("team", "красный"), now));
        party.run(1);

        assertThat(party.all)
                .allSatisfy(member -> assertThat(member.events(RoomEvent.Changed.class))
                        .singleElement()
                        .satisfies(changed ->
                                assertThat(changed.member().attributes()).isEqualTo(Map.of("team", "красный"))));
    }

    @Test
    void anInviteOutlastsTheMemberWhoGaveIt() {
        Party party = Party.of(3);
        Invite invite = party.get(0).session().invite();

        party.get(0).crash();
        party.join(invite);
        party.run(2);

        assertThat(party.get(3).isPlaying()).isTrue();
        party.assertOneRoomUnder(party.get(1));
    }

    @Test
    void aNewcomerWhoseSponsorIsPutOutBeforeWelcomingItDoesNotStayInTheTable() {
        Party party = Party.of(4);
        VirtualMember sponsor = party.get(3);
        VirtualMember newcomer = party.player();
        IntStream.range(0, 3).forEach(other -> party.venue.cut(newcomer.host, party.get(other).host));
        party.get(0).approves = applicant -> {
            party.split(3);
            party.venue.clock.after(
                    0, () -> assertThat(party.kick(party.get(0), sponsor)).isNotCompletedExceptionally());
            return true;
        };

        newcomer.join(sponsor.session().invite(), Map.of());
        assertThat(party.venue.runUntil(() -> party.get(1).table().contains(newcomer.player), millis(10), seconds(2)))
                .isTrue();
        sponsor.crash();
        party.run(1.5);

        assertThat(newcomer.isPlaying()).isFalse();
        party.assertOneRoomUnder(party.get(0));
    }

    @Test
    void aLockOutlastsItsHostAndLetsBackOnlyAPlayerWhoCrashed() {
        Party party = Party.of(3);
        party.get(0).act((session, now) -> session.setLocked(true, new CompletableFuture<>(), now));
        party.run(1);
        party.get(0).crash();
        party.run(2);
        Invite invite = party.get(2).session().invite();

        assertThat(party.join(invite).end().orElseThrow()).hasMessage("The room is locked");
        assertThat(party.join(party.player(2000, party.get(0).signer), invite).isPlaying())
                .isTrue();
    }

    @Test
    void aFullRoomSaysSo() {
        Party party = Party.of(2, Party.RULES.withCapacity(2));

        assertThat(party.join(party.get(1).session().invite()).end().orElseThrow())
                .hasMessage("The room is full");
    }

    @Test
    void aSecondJoinOfOnePlayerReplacesTheFirst() {
        Party party = Party.of(3);

        party.join(
                party.player(2000, party.get(2).signer), party.get(0).session().invite());
        party.run(2);

        assertThat(party.get(2).end().orElseThrow().reason()).isEqualTo(JoinException.Reason.REPLACED);
        party.assertOneRoomUnder(party.get(0));
    }

    @Test
    void aKickedPlayerIsShutOutByItsKeyAndByItsInvite() {
        Party party = Party.of(3);
        VirtualMember kicked = party.get(2);
        Invite known = kicked.session().invite();

        CompletableFuture<Void> done = party.kick(party.get(0), kicked);
        party.run(1);
        Invite fresh = party.get(1).session().invite();

        assertThat(done).isCompleted();
        assertThat(kicked.end().orElseThrow()).hasMessage("The host kicked this player");
        assertThat(party.get(1).events).contains(new RoomEvent.Parted(kicked.player, RoomEvent.Parting.KICKED));
        assertThat(party.join(known).end().orElseThrow().reason()).isEqualTo(JoinException.Reason.EXPIRED);
        assertThat(party.join(party.player(2000, kicked.signer), fresh)
                        .end()
                        .orElseThrow()
                        .reason())
                .isEqualTo(JoinException.Reason.EJECTED);
        assertThat(party.join(fresh).isPlaying()).isTrue();
    }

    @Test
    void aKnockWithoutTheSecretGetsNothingAndOneWithItGetsLessThanItSent() {
        Party party = Party.of(1);
        InviteBody invite = party.get(0).session().invite().body();
        Host stranger = party.venue.addHost(Host.UNLIMITED);
        List<Integer> answers = new ArrayList<>();
        stranger.onDatagram((from, datagram) -> answers.add(datagram.length));
        Note.Builder knock = Note.newBuilder().setKnock(true).setSessionKey(ByteString.copyFromUtf8("k".repeat(32)));
        Consumer<byte[]> send = datagram -> {
            stranger.send(party.get(0).host.address(), datagram, datagram.length);
            party.run(1);
        };

        send.accept(Postcard.write(invite.getRoom(), invite.getSecret(), knock.clone()));
        send.accept(Postcard.request(invite.getRoom(), ByteString.copyFromUtf8("a guess"), knock.clone()));
        assertThat(answers).isEmpty();

        send.accept(Postcard.request(invite.getRoom(), invite.getSecret(), knock.clone()));
        assertThat(answers)
                .singleElement()
                .satisfies(length -> assertThat(length).isLessThan(200));
        assertThat(party.get(0).session().agent().mesh().contacts()).isEmpty();
    }
}
