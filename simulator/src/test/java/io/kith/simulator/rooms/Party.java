package io.kith.simulator.rooms;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Invite;
import io.kith.agent.RoomRules;
import io.kith.agent.mesh.Contact;
import io.kith.gateway.fanout.Gateway;
import io.kith.gateway.rooms.Quota;
import io.kith.gateway.rooms.RoomLobby;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.link.Lanes;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.simulator.network.Host;
import io.kith.simulator.platform.FreeSuite;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** A room that a test scripts. Its members join in order, and with no attributes given they rank in that order too. */
final class Party {
    static final byte[] FAIR = {0};
    static final byte[] CHEAT = {1};
    static final String ADMISSION_KEY = "an-admission-key-for-this-test";
    static final RoomRules RULES = RoomRules.defaults()
            .withCheckedKinds(List.of("loot"))
            .withKicks(true)
            .withRanking(List.of("seniority"));

    final Venue venue = new Venue(1, 0, 20, new FreeSuite());
    final List<VirtualMember> all = new ArrayList<>();

    static Party of(int size) {
        return of(size, RULES);
    }

    static Party of(int size, RoomRules rules) {
        Party party = new Party();
        party.player().found(rules, Map.of());
        while (party.all.size() < size) {
            party.join(party.get(0).session().invite());
        }
        party.run(3);
        return party;
    }

    VirtualMember get(int index) {
        return all.get(index);
    }

    VirtualMember player() {
        return player(2000, venue.suite.newSigner(venue.random));
    }

    VirtualMember player(int uplinkKbps, Suite.Signer key) {
        VirtualMember member = new VirtualMember(venue, "player " + all.size(), uplinkKbps, key);
        member.findsFair = interaction -> Arrays.equals(interaction.outcome(), FAIR);
        all.add(member);
        return member;
    }

    VirtualMember join(Invite invite) {
        return join(player(), invite);
    }

    VirtualMember join(VirtualMember member, Invite invite) {
        member.join(invite, Map.of());
        venue.runUntil(() -> member.isPlaying() || member.end().isPresent(), millis(50), seconds(5));
        return member;
    }

    void run(double seconds) {
        venue.run((long) (seconds * 1e9));
    }

    void split(int... farSide) {
        venue.split(IntStream.of(farSide).mapToObj(this::get).toList());
    }

    List<VirtualMember> playing() {
        return all.stream().filter(VirtualMember::isPlaying).toList();
    }

    List<VirtualMember> hosts() {
        return all.stream().filter(VirtualMember::isHost).toList();
    }

    /** Everyone who is playing names this host, and has just them in the table. */
    void assertOneRoomUnder(VirtualMember host) {
        for (VirtualMember member : playing()) {
            assertThat(member.session().host()).as("%s's host", member).contains(host.player);
            assertThat(member.table())
                    .as("%s's table", member)
                    .containsExactlyInAnyOrderElementsOf(
                            playing().stream().map(each -> each.player).toList());
        }
    }

    CompletableFuture<Void> kick(VirtualMember by, VirtualMember whom) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        by.act((session, now) -> session.kick(whom.player, done, now));
        return done;
    }

    /** Has everyone publish ten times a second, and returns how many updates each got from each in the last second. */
    Map<VirtualMember, Map<String, Integer>> stream(int payloadBytes, int seconds) {
        Map<VirtualMember, Map<String, Integer>> got = new LinkedHashMap<>();
        for (int tick = 0; tick < 10 * seconds; tick++) {
            if (tick == 10 * (seconds - 1)) {
                playing()
                        .forEach(member ->
                                member.updateTap = update -> got.computeIfAbsent(member, unused -> new HashMap<>())
                                        .merge(update.from(), 1, Integer::sum));
            }
            playing().forEach(member -> member.publish(new byte[payloadBytes]));
            run(0.1);
        }
        return got;
    }

    Gateway gateway(Host host, Quota quota) {
        return gateway(venue, host, quota);
    }

    /** Starts a gateway on a host, in place of any that ran there. */
    static Gateway gateway(Venue venue, Host host, Quota quota) {
        Gateway gateway = new Gateway(
                venue.suite,
                venue.random.split(),
                (to, datagram, length, load) -> host.send(to, datagram, length),
                quota.seats());
        RoomLobby lobby = RoomLobby.open(gateway, ADMISSION_KEY, quota, venue.random.split());
        host.onDatagram((from, datagram) -> gateway.receive(datagram, datagram.length, from, venue.clock.now()));
        venue.clock.every(millis(4), () -> {
            gateway.advance(venue.clock.now());
            return true;
        });
        venue.clock.every(seconds(1), () -> {
            lobby.expire(venue.clock.now());
            return true;
        });
        return gateway;
    }

    /** Sends what no honest member would. */
    static void inject(VirtualMember from, VirtualMember to, RoomMessage.Builder message) {
        from.act((session, now) -> session.agent()
                .mesh()
                .uplink()
                .sendReliably(contact(from, to), Lanes.ROOM, message.build().toByteString(), now));
    }

    static Contact contact(VirtualMember from, VirtualMember to) {
        return Objects.requireNonNull(from.session().agent().mesh().contact(number(to)));
    }

    static int number(VirtualMember member) {
        return Postcard.member(member.session().agent().mesh().station().publicKey());
    }
}
