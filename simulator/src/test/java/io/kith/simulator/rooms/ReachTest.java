package io.kith.simulator.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.agent.Delivery;
import io.kith.agent.Invite;
import io.kith.agent.Message;
import io.kith.agent.Path;
import io.kith.agent.Receiver;
import io.kith.agent.RoomEvent;
import io.kith.gateway.fanout.Gateway;
import io.kith.gateway.rooms.Quota;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.Enrol;
import io.kith.protocol.rpc.room.InviteBody;
import io.kith.protocol.rpc.room.Note;
import io.kith.simulator.network.Families;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Nat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReachTest {
    private static final Quota AMPLE = new Quota(2, 1_000_000);

    @Test
    void oneReachableMemberIsEnoughForThoseWhoCannotReachEachOther() {
        Party party = new Party();
        VirtualMember open = party.player().found(Party.RULES, Map.of());
        for (int i = 0; i < 3; i++) {
            party.join(behind(party, Nat.SYMMETRIC), open.session().invite());
        }
        List<String> told = new ArrayList<>();
        party.get(3).broadcastTap = event -> told.add(event.from());

        party.get(1).act((session, now) -> session.broadcast(new byte[] {1}, now));

        assertEveryoneHearsEveryone(party, party.stream(64, 8));
        assertThat(told).containsExactly(party.get(1).player);
        party.assertOneRoomUnder(open);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void theHostFindsTheOneGoBetweenThatReachesAMemberWhosePathsHaveBroken(int goBetween) {
        Party party = Party.of(5);
        VirtualMember remote = party.get(4);
        IntStream.range(0, 4)
                .filter(other -> other != goBetween)
                .forEach(other -> party.venue.cut(remote.host, party.get(other).host));
        party.stream(64, 5);

        party.get(0).act((session, now) -> session.setAttributes(Map.of("map", "caves"), now));
        party.stream(64, 2);

        party.assertOneRoomUnder(party.get(0));
        assertThat(remote.session().members().get(0).attributes()).isEqualTo(Map.of("map", "caves"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMessageReachesOnlyTheMemberThatItIsForWithOrWithoutADirectPath(boolean direct) {
        Party party = Party.of(3);
        VirtualMember sender = party.get(1);
        VirtualMember receiver = party.player();
        if (!direct) {
            party.venue.cut(sender.host, receiver.host);
        }
        party.join(receiver, party.get(0).session().invite());
        party.run(2);
        List<Message> got = new ArrayList<>();
        List<Message> strays = new ArrayList<>();
        party.all.forEach(member -> member.messageTap = (member.equals(receiver) ? got : strays)::add);
        byte[] payload = new byte[20_000];
        party.venue.random.nextBytes(payload);

        CompletableFuture<@Nullable Void> outcome = new CompletableFuture<>();
        sender.act((session, now) -> session.agent()
                .send(
                        receiver.player,
                        Objects.requireNonNull(session.agent().channels().get(0)),
                        ByteString.copyFrom(payload),
                        Delivery.RELIABLE,
                        outcome,
                        now));
        party.run(3);

        assertThat(Party.contact(sender, receiver).isReachable()).isEqualTo(direct);
        assertThat(outcome).isCompleted();
        assertThat(strays).isEmpty();
        assertThat(got).singleElement().satisfies(message -> {
            assertThat(message.from()).isEqualTo(sender.player);
            assertThat(message.payload()).isEqualTo(payload);
        });
    }

    @Test
    void aMemberWhoIsShortOfUplinkIsRelayedByTheOthers() {
        Party party = Party.of(7);
        VirtualMember slow = party.join(
                party.player(256, party.venue.suite.newSigner(party.venue.random)),
                party.get(0).session().invite());

        assertEveryoneHearsEveryone(party, party.stream(1000, 6));
        assertThat(slow.session().agent().outbox().receivers(0))
                .extracting(Receiver::path)
                .contains(Path.RELAYED);
    }

    @Test
    void pastTheRoomsUplinkStreamsThinEvenlyAndTheGameIsTold() {
        Party party = new Party();
        Supplier<VirtualMember> slow = () -> party.player(300, party.venue.suite.newSigner(party.venue.random));
        Invite invite = slow.get().found(Party.RULES, Map.of()).session().invite();
        IntStream.range(0, 6).forEach(i -> party.join(slow.get(), invite));

        // Six copies take 515 kbit/s, so about half fit.
        Map<VirtualMember, Map<String, Integer>> got = party.stream(1000, 8);

        assertThat(got.values())
                .hasSize(7)
                .allSatisfy(from -> assertThat(from.values())
                        .hasSize(6)
                        .allSatisfy(count -> assertThat(count).isBetween(3, 7)));
        assertThat(party.get(3).events(RoomEvent.Thinned.class))
                .last()
                .satisfies(thinned -> assertThat(thinned.share()).isBetween(0.35, 0.6));
        party.assertOneRoomUnder(party.get(0));
    }

    @Test
    void friendsBehindRoutersMeetAtAGatewayAndOutlastTheirHostAndItsRestart() {
        Party party = new Party();
        Host server = party.venue.addHost(Host.UNLIMITED);
        party.gateway(server, AMPLE);
        Invite invite = found(party, server, Party.ADMISSION_KEY).session().invite();
        for (Nat nat : List.of(Nat.SYMMETRIC, Nat.HOME, Nat.HOME, Nat.SYMMETRIC)) {
            party.join(behind(party, nat), invite);
        }
        party.run(2);

        party.get(0).crash();
        assertEveryoneHearsEveryone(party, party.stream(64, 4));
        party.assertOneRoomUnder(party.get(1));
        assertThat(Party.contact(party.get(2), party.get(3)).isReachable()).isTrue();

        party.gateway(server, AMPLE);
        assertEveryoneHearsEveryone(party, party.stream(64, 15));
        assertThat(party.hosts()).hasSize(1);
    }

    @Test
    void aGatewaySeatsNoRoomWithoutItsKeyAndNoMoreThanItsQuota() {
        Party party = new Party();
        Host server = party.venue.addHost(Host.UNLIMITED);
        Gateway gateway = party.gateway(server, new Quota(1, 1_000_000));

        assertThat(found(party, server, "another key").session().awaited().orElseThrow())
                .contains("admission key");
        VirtualMember first = found(party, server, Party.ADMISSION_KEY);
        VirtualMember second = found(party, server, Party.ADMISSION_KEY);
        assertThat(first.session().awaited()).isEmpty();
        assertThat(second.session().awaited()).contains("the gateway is full");
        assertThat(gateway.counters().players()).isEqualTo(1);

        first.crash();
        party.run(60);
        assertThat(second.session().awaited()).isEmpty();
    }

    @Test
    void oneAddressTakesNoMoreThanHalfOfARoomsSeatsAtAGateway() {
        Party party = new Party();
        Host server = party.venue.addHost(Host.UNLIMITED);
        Gateway gateway = party.gateway(server, AMPLE);
        Invite invite = found(party, server, Party.ADMISSION_KEY).session().invite();
        InviteBody body = invite.body();
        Host greedy = party.venue.addHost(Host.UNLIMITED);
        List<byte[]> answers = new ArrayList<>();
        greedy.onDatagram((from, datagram) -> answers.add(datagram));
        for (int seat = 0; seat < 128; seat++) {
            byte[] key = new byte[32];
            party.venue.random.nextBytes(key);
            Note.Builder note =
                    Note.newBuilder().setSessionKey(ByteString.copyFrom(key)).setEnrol(Enrol.getDefaultInstance());
            for (int step = 0; step < 2; step++) {
                byte[] request = Postcard.request(body.getRoom(), body.getPass(), note.clone());
                answers.clear();
                greedy.send(server.address(), request, request.length);
                party.run(0.1);
                byte[] answer = answers.stream()
                        .filter(each -> Postcard.isOne(each, each.length))
                        .findFirst()
                        .orElseThrow();
                note.setCookie(Objects.requireNonNull(Postcard.read(answer, answer.length, body.getPass()))
                        .getCookie());
            }
        }

        assertThat(gateway.counters().players()).isEqualTo(1 + 64);
        assertThat(party.join(behind(party, Nat.SYMMETRIC), invite).isPlaying()).isTrue();
    }

    @Test
    void aGatewayHoldsARoomToItsQuota() {
        Party party = new Party();
        Host server = party.venue.addHost(Host.UNLIMITED);
        Gateway gateway = party.gateway(server, new Quota(1, 40_000));
        Invite invite = found(party, server, Party.ADMISSION_KEY).session().invite();
        IntStream.range(0, 3).forEach(i -> party.join(behind(party, Nat.SYMMETRIC), invite));

        // Twelve copies ten times a second would be 129,000 bytes.
        party.stream(1000, 20);

        assertThat(gateway.counters().worlds().values())
                .singleElement()
                .satisfies(room -> assertThat(room.bytes() / 20).isBetween(25_000L, 46_000L));
        party.assertOneRoomUnder(party.get(0));
    }

    private static VirtualMember found(Party party, Host server, String key) {
        VirtualMember founder =
                behind(party, Nat.SYMMETRIC).found(Party.RULES.withGateway(server.address(), key), Map.of());
        party.run(1);
        return founder;
    }

    private static VirtualMember behind(Party party, Nat nat) {
        VirtualMember member = party.player();
        member.host.moveTo(party.venue.network.addRouter(nat), Families.IPV4);
        return member;
    }

    private static void assertEveryoneHearsEveryone(Party party, Map<VirtualMember, Map<String, Integer>> got) {
        assertThat(party.playing())
                .hasSizeGreaterThan(3)
                .allSatisfy(
                        member -> assertThat(got.getOrDefault(member, Map.of()).values())
                                .as("what %s got", member)
                                .hasSize(party.playing().size() - 1)
                                .allSatisfy(count -> assertThat(count).isGreaterThanOrEqualTo(9)));
    }
}
