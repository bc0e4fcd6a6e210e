package io.kith.simulator.rooms;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.kith.agent.Invite;
import io.kith.agent.JoinException;
import io.kith.agent.RoomEvent;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.Ballot;
import io.kith.protocol.rpc.room.Expelled;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.Vote;
import io.kith.protocol.rpc.room.Votes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PanelTest {
    @Test
    void everyMemberHearsAnInteractionBeginAndCompleteAndOnlyThePanelChecksIt() {
        Party party = Party.of(6);
        List<VirtualMember> checkers = new ArrayList<>();
        party.all.forEach(member -> member.findsFair = interaction -> checkers.add(member));

        party.get(1).interact("wave", Party.CHEAT);
        party.get(1).interact("loot", Party.FAIR);
        party.run(1);

        assertThat(checkers).containsExactlyInAnyOrder(party.get(0), party.get(2), party.get(3));
        assertThat(party.get(5).events(RoomEvent.Began.class))
                .extracting(began -> began.interaction().kind())
                .containsExactly("wave", "loot");
        assertThat(party.get(5).events(RoomEvent.Completed.class))
                .extracting(done -> done.interaction().player())
                .containsExactly(party.get(1).player, party.get(1).player);
    }

    @Test
    void aCheatingHostIsExpelledAndItsInvitesStopWorking() {
        Party party = Party.of(5);
        Invite known = party.get(1).session().invite();

        party.get(0).interact("loot", Party.CHEAT);
        party.run(1);

        assertThat(party.get(0).end().orElseThrow()).hasMessage("The panel expelled this player");
        party.assertOneRoomUnder(party.get(1));
        assertThat(party.join(known).end().orElseThrow().reason()).isEqualTo(JoinException.Reason.EXPIRED);
    }

    @Test
    void aHostCannotKickWhileAVoteOnItIsOpen() {
        Party party = Party.of(5);

        party.get(0).interact("loot", Party.FAIR);
        assertThatThrownBy(party.kick(party.get(0), party.get(1))::join)
                .hasMessageContaining("A vote on the host is open");

        party.run(0.5);
        CompletableFuture<Void> afterAcquittal = party.kick(party.get(0), party.get(1));
        party.run(0.5);
        assertThat(afterAcquittal).isCompleted();
    }

    @Test
    void membersIgnoreKicksWithWhichACheatingHostWouldEmptyItsPanel() {
        Party party = Party.of(5);

        party.get(0).interact("loot", Party.CHEAT);
        for (VirtualMember member : party.all.subList(1, 5)) {
            Party.inject(
                    party.get(0),
                    member,
                    RoomMessage.newBuilder().setKick(party.get(1).signer.publicKey()));
            Party.inject(
                    party.get(0),
                    member,
                    RoomMessage.newBuilder().setKick(party.get(2).signer.publicKey()));
        }
        party.run(2);

        assertThat(party.playing()).containsExactlyElementsOf(party.all.subList(1, 5));
        party.assertOneRoomUnder(party.get(1));
    }

    @Test
    void silenceIsNotAVote() {
        Party party = Party.of(7);
        party.get(1).findsFair = interaction -> true;
        party.get(2).crash();

        party.get(6).interact("loot", Party.CHEAT);
        party.run(0.4);

        assertThat(party.get(5).table()).contains(party.get(6).player);
    }

    @Test
    void threeMembersExpelNobody() {
        Party party = Party.of(3);

        party.get(2).interact("loot", Party.CHEAT);
        party.run(3);

        assertThat(party.playing()).hasSize(3);
    }

    @Test
    void aWholePanelOnTheMinoritySideExpelsOnlyOnceTheSplitHasHealed() {
        Party party = Party.of(9);
        party.split(0, 1, 2, 3);

        party.get(3).interact("loot", Party.CHEAT);
        party.run(4);
        assertThat(party.get(0).table()).contains(party.get(3).player);
        assertThat(party.kick(party.get(0), party.get(3))).satisfies(kick -> {
            party.run(2.5);
            assertThatThrownBy(kick::join).hasMessageContaining("no majority");
        });

        party.venue.heal();
        party.run(3);
        assertThat(party.get(8).events).contains(new RoomEvent.Parted(party.get(3).player, RoomEvent.Parting.EXPELLED));
    }

    @Test
    void thoseWhoWereAwayLearnOfAVerdictWhenTheyAreBack() {
        Party party = Party.of(7);
        party.split(5, 6);
        party.run(4);
        party.get(4).interact("loot", Party.CHEAT);
        party.run(20);

        party.venue.heal();
        party.run(3);

        assertThat(party.get(6).events).contains(new RoomEvent.Parted(party.get(4).player, RoomEvent.Parting.EXPELLED));
        party.assertOneRoomUnder(party.get(0));
    }

    @Test
    void aMemberThatMissedAnExpelledHostsLastRollStillExpelsIt() {
        Party party = Party.of(7);
        VirtualMember host = party.get(0);
        party.venue.cut(host.host, party.get(6).host);
        party.get(5).act((session, now) -> session.setAttributes(Map.of("seniority", "99"), now));
        party.run(0.2);
        assertThat(party.get(1).table()).startsWith(party.get(5).player);
        assertThat(party.get(6).table()).startsWith(host.player);

        host.interact("loot", Party.CHEAT);
        party.run(3);

        assertThat(party.get(6).events).contains(new RoomEvent.Parted(host.player, RoomEvent.Parting.EXPELLED));
    }

    @Test
    void aPanellistThatWasLostTooBrieflyToTakeOverLearnsOfTheVerdictOfThePanelThatReplacedIt() {
        Party party = Party.of(24);
        VirtualMember away = party.get(4);
        VirtualMember cheat = party.get(1);
        party.split(4);
        party.venue.runUntil(() -> !cheat.table().contains(away.player), millis(10), seconds(3));
        cheat.interact("loot", Party.CHEAT);
        party.venue.runUntil(() -> cheat.end().isPresent(), millis(10), seconds(1));

        party.venue.heal();
        party.run(3);

        assertThat(away.events(RoomEvent.HostChanged.class)).hasSize(1);
        assertThat(away.events).contains(new RoomEvent.Parted(cheat.player, RoomEvent.Parting.EXPELLED));
    }

    @Test
    void aCheatThatIsHiddenFromThePanelIsPassedOnToIt() {
        Party party = Party.of(6);
        VirtualMember cheat = party.get(5);
        party.split(0, 1, 2);
        cheat.interact("loot", Party.CHEAT);
        party.run(0.1);
        cheat.crash();
        party.venue.heal();

        party.run(2);

        assertThat(party.get(0).events(RoomEvent.Completed.class)).isEmpty();
        assertThat(party.get(0).events).contains(new RoomEvent.Parted(cheat.player, RoomEvent.Parting.EXPELLED));
    }

    @Test
    void onlyTheRealPanelsVotesOnOneActMakeAVerdict() {
        Party party = Party.of(7);
        VirtualMember host = party.get(0);
        VirtualMember judge = party.get(3);
        Ballot real = ballot(party, 'a', 0, 1, 2);
        Ballot otherAct = ballot(party, 'b', 0, 1, 2);
        Ballot cronies = ballot(party, 'a', 0, 4, 5);
        Vote hosts = vote(party, host, real);

        for (Votes.Builder forged : List.of(
                Votes.newBuilder().setBallot(real).addVotes(hosts).addVotes(hosts),
                Votes.newBuilder().setBallot(real).addVotes(hosts.toBuilder().setVoter(Party.number(party.get(1)))),
                Votes.newBuilder().setBallot(real).addVotes(vote(party, party.get(1), otherAct)),
                Votes.newBuilder().setBallot(real).addVotes(vote(party, party.get(4), real)),
                Votes.newBuilder()
                        .setBallot(cronies)
                        .addVotes(vote(party, host, cronies))
                        .addVotes(vote(party, party.get(4), cronies)))) {
            Party.inject(host, judge, RoomMessage.newBuilder().setVotes(forged));
        }
        Party.inject(
                host,
                judge,
                RoomMessage.newBuilder()
                        .setExpelled(Expelled.newBuilder()
                                .addByVerdict(party.get(6).signer.publicKey())));
        party.run(1);
        assertThat(judge.events(RoomEvent.Parted.class)).isEmpty();

        Party.inject(
                host,
                judge,
                RoomMessage.newBuilder()
                        .setVotes(Votes.newBuilder().setBallot(real).addVotes(vote(party, party.get(1), real))));
        party.run(1);
        assertThat(party.get(5).events).contains(new RoomEvent.Parted(party.get(6).player, RoomEvent.Parting.EXPELLED));
    }

    @Test
    void damagedMessagesFromAMemberLeaveTheRoomAsItWas() {
        Party party = Party.of(5);
        SplittableRandom random = new SplittableRandom(1);

        for (int i = 0; i < 2000; i++) {
            RoomMessage.Builder message = RoomMessage.newBuilder();
            List<FieldDescriptor> kinds = RoomMessage.getDescriptor().getFields();
            scramble(message, kinds.get(random.nextInt(kinds.size())), party, random);
            Party.inject(party.get(4), party.get(random.nextInt(4)), message.clearFarewell());
            party.run(0.005);
        }
        party.run(2);

        assertThat(party.playing()).hasSize(5);
        party.assertOneRoomUnder(party.get(0));
    }

    private static void scramble(Message.Builder message, FieldDescriptor field, Party party, SplittableRandom random) {
        VirtualMember someone = party.get(random.nextInt(party.all.size()));
        Object value = switch (field.getJavaType()) {
            case MESSAGE -> {
                Message.Builder inner = message.newBuilderForField(field);
                field.getMessageType().getFields().stream()
                        .filter(unused -> random.nextInt(4) > 0)
                        .forEach(each -> scramble(inner, each, party, random));
                yield inner.build();
            }
            case INT -> random.nextBoolean() ? Party.number(someone) : random.nextInt();
            case LONG -> random.nextBoolean() ? 0 : random.nextLong();
            case BYTE_STRING -> random.nextBoolean() ? someone.signer.publicKey() : Postcard.bytes(random.nextLong());
            case STRING -> random.nextBoolean() ? "loot" : "\0";
            case ENUM -> field.getEnumType().getValues().get(0);
            default -> true;
        };
        if (field.isRepeated()) {
            message.addRepeatedField(field, value);
        } else {
            message.setField(field, value);
        }
    }

    private static Ballot ballot(Party party, char act, int... panel) {
        return Ballot.newBuilder()
                .setAct(ByteString.copyFromUtf8(String.valueOf(act).repeat(32)))
                .setAccused(Party.number(party.get(6)))
                .addAllPanel(IntStream.of(panel)
                        .mapToObj(party::get)
                        .map(Party::number)
                        .toList())
                .build();
    }

    /** As room.proto says to. */
    private static Vote vote(Party party, VirtualMember voter, Ballot ballot) {
        ByteString room = Postcard.bytes(party.get(0).session().invite().body().getRoom());
        return Vote.newBuilder()
                .setVoter(Party.number(voter))
                .setSignature(voter.signer.sign(
                        ByteString.copyFromUtf8("kith 1 room vote").concat(room).concat(ballot.toByteString())))
                .build();
    }
}
