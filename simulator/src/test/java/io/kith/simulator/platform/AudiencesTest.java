package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Path;
import io.kith.agent.Update;
import io.kith.agent.receiver.Hearing;
import io.kith.protocol.rpc.ChannelNames;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Grant;
import io.kith.protocol.rpc.Rights;
import io.kith.protocol.rpc.Sharing;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Who hears what: groups, rights, mutes, distance bands and a capped downlink. */
class AudiencesTest {
    private static final int PARTY = 2;
    private static final ChannelSpec STATE = Playground.channel(Playground.STATE, "state", 100);
    private static final ChannelSpec VOICE = Playground.channel(Playground.VOICE, "voice", 10).toBuilder()
            .setPriority(1)
            .build();

    private final Playground world = new Playground();

    @Test
    void aPartyHearsItsMembersAcrossTheMapAndOutOfTheWorldAndNobodyElseDoes() {
        world.setChannels(
                STATE,
                Playground.channel(PARTY, "party", 0).toBuilder().setGroup(true).build());
        Gamer speaker = world.join("speaker", 1000).at(0).streaming(PARTY, 80);
        Gamer far = world.join("far", 1000).at(5000);
        Gamer dead = world.join("dead", 1000);
        Gamer bystander = world.join("bystander", 1000).at(1);
        List.of(speaker, far, dead).forEach(each -> setGroups(each, "red"));
        setGroups(bystander, "blue");
        world.advance(seconds(2));
        List<Integer> toBystander = sizesSentTo(bystander);
        world.forgetArrivals();

        world.advance(seconds(2));

        assertThat(List.of(far, dead))
                .allSatisfy(each -> assertThat(each.updates(speaker, "party")).hasSize(20));
        assertThat(bystander.updates()).isEmpty();
        assertThat(toBystander).allMatch(bytes -> bytes < 80);
    }

    @Test
    void aSilencedPlayerIsHeardOnNoPathASecondLaterThoughItsAgentGoesOnSending() {
        Gamer relay = world.lender("relay", 2000);
        List<Gamer> listeners = new ArrayList<>(world.listeners(8, 5));
        listeners.add(world.join("private", 1000, 0, Sharing.SHARING_NOBODY).at(5));
        Gamer rogue =
                world.join("rogue", 512).at(0).streaming(Playground.VOICE, 1000).streaming(Playground.STATE, 20);
        world.advance(seconds(4));
        assertThat(listeners.stream()
                        .flatMap(each -> each.updates(rogue, "voice").stream())
                        .map(Update::path))
                .contains(Path.values());

        world.network.clock().every(millis(1), () -> {
            rogue.agent().setRights(Rights.getDefaultInstance());
            return true;
        });
        allow(rogue, Grant.newBuilder().setPublish(ChannelNames.newBuilder().addNames("state")));
        world.advance(seconds(1));
        world.forgetArrivals();
        long sentBefore = rogue.stats().sentBytes();
        world.advance(seconds(3));

        assertThat(rogue.stats().sentBytes() - sentBefore).isGreaterThan(30_000);
        assertThat(listeners).allSatisfy(each -> {
            assertThat(each.updates(rogue, "voice")).isEmpty();
            assertThat(each.updates(rogue, "state")).isNotEmpty();
        });
        assertThat(relay.updates()).isEmpty();
    }

    @Test
    void aPlayerWhoMayNotListenIsSentNothingAndHearsAgainOnceItMay() {
        Gamer speaker = world.join("speaker", 1000).at(0).streaming(Playground.VOICE, 500);
        Gamer listener = world.join("listener", 1000).at(5);
        world.advance(seconds(2));
        allow(listener, Grant.newBuilder().setListen(ChannelNames.getDefaultInstance()));
        world.advance(seconds(1));
        List<Integer> sent = sizesSentTo(listener);
        world.advance(seconds(2));
        assertThat(sent).allMatch(bytes -> bytes < 500);

        allow(listener, Grant.newBuilder());
        world.advance(seconds(1));
        world.forgetArrivals();
        world.advance(seconds(1));

        assertThat(listener.updates(speaker, "voice")).hasSize(10);
    }

    @Test
    void aMuteStopsOneChannelsCopiesAtTheSourceAndOutlastsItsRejoining() {
        Gamer listener = world.join("listener", 1000).at(5);
        Gamer first = world.join("speaker", 1000).at(0).streaming(Playground.VOICE, 500);
        world.advance(seconds(2));
        listener.agent().hearing().setMuted("speaker", Playground.VOICE, true, world.now());
        first.peer.leave();
        Gamer speaker = world.join("speaker", 1000)
                .at(0)
                .streaming(Playground.VOICE, 500)
                .streaming(Playground.STATE, 100);
        world.forgetArrivals();
        world.advance(seconds(2));
        List<Integer> sent = sizesSentTo(listener);
        world.advance(seconds(2));

        assertThat(listener.updates(speaker, "voice")).isEmpty();
        assertThat(listener.updates(speaker, "state")).hasSizeGreaterThan(30);
        assertThat(sent).isNotEmpty().allMatch(bytes -> bytes < 500);

        listener.agent().hearing().setMuted("speaker", Playground.VOICE, false, world.now());
        world.advance(seconds(1));
        assertThat(listener.updates(speaker, "voice")).hasSizeGreaterThan(7);
    }

    @Test
    void onlyTheLatestFiftyThousandMutesAreKept() {
        Gamer listener = world.join("listener", 1000).at(5);
        world.advance(seconds(1));
        Hearing hearing = listener.agent().hearing();
        hearing.setMuted("first", Playground.VOICE, true, world.now());
        hearing.setMuted("second", Playground.VOICE, true, world.now());
        for (int other = 1; other < 50_000; other++) {
            hearing.setMuted("other-" + other, Playground.VOICE, true, world.now());
        }

        Gamer first = world.join("first", 1000).at(0).streaming(Playground.VOICE, 500);
        Gamer second = world.join("second", 1000).at(0).streaming(Playground.VOICE, 500);
        world.advance(seconds(2));

        assertThat(listener.updates(first, "voice")).hasSizeGreaterThan(7);
        assertThat(listener.updates(second, "voice")).isEmpty();
    }

    @Test
    void aFarBandGetsEveryFourthUpdateOnAnyPathAndIsNotTakenForALossyOne() {
        world.setChannels(STATE.toBuilder().addBandEdges(40).addBandDivisors(4).build());
        Gamer near = world.join("near", 1000).at(10);
        List<Gamer> far = world.listeners(12, 80);
        Gamer hidden = world.join("private", 1000, 0, Sharing.SHARING_NOBODY).at(80);
        world.join("source", 512).at(0).streaming();
        world.advance(seconds(4));
        world.forgetArrivals();

        world.advance(seconds(20));

        // One copy, twelve quarters and the gateway's one are the five that 512 kbit/s holds.
        assertThat(near.updates()).hasSizeBetween(199, 201);
        assertThat(far).allSatisfy(each -> {
            assertThat(each.updates()).hasSizeBetween(49, 51);
            assertThat(each.paths()).containsExactly(Path.DIRECT);
        });
        assertThat(hidden.updates()).hasSizeBetween(49, 51);
    }

    @Test
    void aCappedDownlinkKeepsVoiceAndTheNearestAndTakesTheRestBackWhenLifted() {
        world.setChannels(STATE, VOICE);
        Gamer listener = world.join("listener", 1000).at(0);
        List<Gamer> sources = IntStream.range(0, 5)
                .mapToObj(i -> world.join("source " + i, 2000).at(5 + 20 * i).streaming())
                .toList();
        sources.get(0).streaming(Playground.VOICE, 1000);
        // Each stream is 10,850 bytes a second.
        listener.agent().hearing().cap(35_000, world.now());
        world.advance(seconds(6));
        world.forgetArrivals();
        world.advance(seconds(10));

        assertThat(listener.updates().stream()
                        .map(update -> update.from() + " " + update.channel())
                        .distinct())
                .containsExactlyInAnyOrder("source 0 voice", "source 0 state", "source 1 state");
        assertThat(listener.updates()).hasSizeBetween(297, 303);

        listener.agent().hearing().cap(0, world.now());
        world.advance(seconds(1));
        assertThat(sources)
                .allSatisfy(each -> assertThat(listener.updates(each, "state")).isNotEmpty());
    }

    @Test
    void aSilentVoiceHandsItsLeaseBackAndItsNextPacketStillArrives() {
        Gamer relay = world.lender("relay", 2000);
        List<Gamer> listeners = world.listeners(10, 5);
        Gamer speaker = world.join("speaker", 512).at(0).streaming(Playground.VOICE, 1000);
        world.advance(seconds(3));
        assertThat(relay.agent().relay().grantedBytesPerSecond()).isPositive();

        speaker.silent = true;
        world.advance(seconds(3));
        assertThat(relay.agent().relay().grantedBytesPerSecond()).isZero();
        speaker.silent = false;
        world.advance(seconds(2));

        assertThat(listeners)
                .allMatch(each -> each.missed() == 0 && each.updates().size() >= speaker.published - 5);
    }

    private void setGroups(Gamer gamer, String group) {
        world.platform.tracker().setGroups("test", gamer.name, Set.of(group), world.now());
    }

    private void allow(Gamer gamer, Grant.Builder grant) {
        world.platform.tracker().setGrant("test", gamer.name, grant.build(), world.now());
    }

    private List<Integer> sizesSentTo(Gamer gamer) {
        List<Integer> sizes = new ArrayList<>();
        world.network.setTap((from, to, datagram) -> !to.equals(gamer.peer.host()) || sizes.add(datagram.length));
        return sizes;
    }
}
