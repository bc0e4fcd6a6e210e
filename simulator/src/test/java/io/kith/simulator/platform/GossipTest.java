package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.agent.Path;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.Notice;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.network.Host;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GossipTest {
    private Playground world = new Playground();
    private final List<Crier> criers = new ArrayList<>();
    private final List<String> sent = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"ANYONE,2000,1", "ANYONE,2000,2", "ANYONE,2000,40", "FRIENDS,2000,20", "NOBODY,2000,20", "ANYONE,0,20"})
    void aWorldsVeryFirstEventsReachEveryoneOnce(String sharing, int lendKbps, int players) {
        world = new Playground(Sharing.valueOf("SHARING_" + sharing));
        join(players, lendKbps);

        sent.add(criers.get(players - 1).cry("first"));
        world.advance(seconds(4));
        assertAllHeardAll();

        announce("the boss falls");
        chat(20);
        assertAllHeardAll();
    }

    @Test
    void anAnnouncementCanBeTheFirstEvent() {
        join(40, 2000);

        announce("the boss falls");
        world.advance(seconds(2));

        assertAllHeardAll();
        assertThat(criers.stream().mapToInt(crier -> crier.fromTracker.size()).sum())
                .isLessThanOrEqualTo(5);
    }

    @Test
    void betweenEventsTheLinksFallSilent() {
        join(20, 2000);
        chat(5);
        long before = sentBytes(criers);

        world.advance(seconds(5));

        assertThat(sentBytes(criers)).isEqualTo(before);
    }

    @Test
    void aHiddenPlayerExchangesNoDatagramWithAnother() {
        join(20, 2000);
        Crier hidden = new Crier(world, "hidden", 2000, Sharing.SHARING_NOBODY);
        criers.add(hidden);
        Set<Host> met = new HashSet<>();
        world.network.setTap((from, to, datagram) -> {
            if (from == hidden.peer.host() || to == hidden.peer.host()) {
                met.addAll(List.of(from, to));
            }
            return true;
        });
        world.advance(seconds(1));

        chat(30);

        assertAllHeardAll();
        assertThat(met).containsExactlyInAnyOrder(hidden.peer.host(), world.platform.gatewayHost());
        assertThat(hidden.fromTracker).isEmpty();
    }

    @Test
    void aPlayerWhoLendsNothingSendsNoneOfOthersEvents() {
        join(10, 2000);
        List<Crier> leaves = join(10, 0);
        List<Integer> lengths = new ArrayList<>();
        world.network.setTap((from, to, datagram) ->
                leaves.stream().noneMatch(leaf -> leaf.peer.host() == from) || lengths.add(datagram.length));

        IntStream.range(0, 10).forEach(i -> sent.add(criers.get(i).cry("x".repeat(500))));
        world.advance(seconds(4));

        assertAllHeardAll();
        assertThat(lengths).isNotEmpty().allMatch(length -> length < 500);
    }

    @Test
    void aHubForwardsNoMoreThanItsPlayerLends() {
        Crier hub = join(1, 200).get(0);
        join(3, 0);
        sent.add(hub.cry("wake"));
        world.advance(seconds(3));
        long[] forwarded = {0};
        world.network.setTap((from, to, datagram) -> {
            forwarded[0] += from == hub.peer.host() && datagram.length > 700 ? datagram.length : 0;
            return true;
        });

        IntStream.range(0, 30).forEach(i -> sent.add(criers.get(1 + i % 3).cry("x".repeat(768))));
        world.advance(seconds(1));

        // Two copies of each would be 60 kB. 200 kbit/s allows 25 kB saved up, and as much again in this second.
        assertThat(forwarded[0]).isBetween(10_000L, 50_000L);
        world.advance(seconds(10));
        assertAllHeardAll();
    }

    @Test
    void aHubsOwnStreamIsUntouchedByMoreEventsThanItCanCarry() {
        world.join("hub", 1000, 1000, Sharing.SHARING_ANYONE).at(0).streaming();
        join(6, 0);
        List<Gamer> listeners = world.listeners(6, 1);
        world.advance(seconds(3));
        chat(1);
        world.forgetArrivals();

        for (int i = 0; i < 60; i++) {
            sent.add(criers.get(i % 6).cry(i + "x".repeat(760)));
            world.advance(millis(50));
        }
        world.advance(seconds(10));

        assertThat(listeners).allSatisfy(listener -> {
            assertThat(listener.paths()).containsExactly(Path.DIRECT);
            assertThat(listener.missed()).isZero();
            assertThat(listener.longestGap()).isLessThan(millis(200));
        });
        assertAllHeardAll();
    }

    @Test
    void theLargestEventFromTheLongestIdArrives() {
        join(10, 2000);
        Crier bard = new Crier(world, "\uD834\uDD1E".repeat(128), 2000, Sharing.SHARING_ANYONE);
        criers.add(bard);
        world.advance(seconds(1));

        sent.add(bard.cry("x".repeat(768)));
        world.advance(seconds(2));
        sent.add(bard.cry("y".repeat(768)));
        world.advance(seconds(2));

        assertAllHeardAll();
    }

    @Test
    void eventsOverTheRatesWaitTheirTurn() {
        join(20, 2000);
        chat(1);

        IntStream.range(0, 25).forEach(i -> sent.add(criers.get(0).cry("shout " + i)));
        for (int i = 0; i < 190; i++) {
            sent.add(criers.get(1 + i % 19).cry("cheer " + i));
            world.advance(millis(10));
        }
        assertThat(criers.get(5).heard.stream()
                        .filter(event -> event.contains("shout"))
                        .count())
                .isBetween(9L, 20L);
        world.advance(seconds(40));

        assertAllHeardAll();
    }

    @Test
    void eventsGoOnThroughATrackersRestart() {
        join(20, 2000);
        chat(20);

        world.platform.restartTracker();
        for (int i = 0; i < criers.size(); i++) {
            criers.get(i).peer.reconnect();
            sent.add(criers.get((i + 10) % criers.size()).cry("meanwhile"));
            world.advance(millis(100));
        }
        world.advance(seconds(40));
        chat(20);

        assertAllHeardAll();
    }

    @Test
    void aNewcomerGetsWhatFollowsItsJoinAndNothingOlder() {
        join(20, 2000);
        chat(30);
        sent.clear();

        Crier newcomer = new Crier(world, "newcomer", 2000, Sharing.SHARING_ANYONE);
        world.advance(millis(200));
        chat(5);

        assertThat(newcomer.heard).containsExactlyInAnyOrderElementsOf(sent);
        assertThat(newcomer.fromTracker).isEmpty();
    }

    @Test
    void anEventOutlivesAnOriginThatCouldReachNobody() {
        join(10, 2000);
        chat(10);
        Crier origin = criers.remove(3);
        world.network.setTap((from, to, datagram) -> from != origin.peer.host());

        sent.add(origin.cry("farewell"));
        world.advance(millis(300));
        origin.peer.leave();
        world.advance(seconds(4));

        assertAllHeardAll();
    }

    @Test
    void replaysAlterationsAndNoiseReachNoGame() {
        join(10, 2000);
        announce("the boss falls");
        world.advance(seconds(2));
        Event genuine = criers.stream()
                .flatMap(crier -> crier.fromTracker.stream())
                .findFirst()
                .orElseThrow();
        Event.Builder altered = genuine.toBuilder();
        altered.getNoticeBuilder()
                .setSignature(ByteString.copyFrom(new byte[64]))
                .setBody(genuine.getNotice()
                        .getBody()
                        .concat(Notice.newBuilder().setSequence(9).build().toByteString()));
        SplittableRandom random = new SplittableRandom(1);

        for (int second = 0; second < 60; second++) {
            byte[] noise = new byte[random.nextInt(1, 40)];
            random.nextBytes(noise);
            criers.get(0).push(genuine);
            criers.get(0).push(altered.build());
            criers.get(0).post(ByteString.copyFrom(noise));
            chat(1, seconds(1));
        }
        world.advance(seconds(3));

        assertAllHeardAll();
        assertThat(criers.stream().flatMap(crier -> crier.stats().drops().keySet().stream()))
                .contains("forged", "replayed", "malformed");
    }

    @Test
    void anAccompliceCannotBringInAnEjectedPlayersEvents() {
        join(10, 2000);
        chat(10);
        Crier troll = criers.remove(0);
        Crier accomplice = criers.remove(0);
        world.network.setTap((from, to, datagram) -> from != troll.peer.host());
        troll.peer.session().onTrackerLost();
        sent.add(troll.cry("before"));
        troll.cry("after");
        List<Event> signed =
                troll.peer.session().gossip().takeReport(world.now()).getEventsList();

        accomplice.push(signed.get(0));
        world.advance(seconds(2));
        world.platform.tracker().eject("test", troll.name, Long.MAX_VALUE / 2, world.now());
        world.advance(seconds(2));
        accomplice.push(signed.get(1));
        world.advance(seconds(2));

        assertAllHeardAll();
    }

    private List<Crier> join(int count, int lendKbps) {
        for (int i = 0; i < count; i++) {
            criers.add(new Crier(world, "player " + criers.size(), lendKbps, Sharing.SHARING_ANYONE));
        }
        world.advance(seconds(2));
        return List.copyOf(criers.subList(criers.size() - count, criers.size()));
    }

    private void announce(String text) {
        world.platform.tracker().announce("test", ByteString.copyFromUtf8(text), world.now());
        sent.add(": " + text);
    }

    /** Players speak in turn, and then all is left to settle. */
    private void chat(int events) {
        chat(events, millis(criers.size() < 5 ? 600 : 100));
        world.advance(seconds(4));
    }

    private void chat(int events, long spacingNanos) {
        for (int i = 0; i < events; i++) {
            sent.add(criers.get(sent.size() % criers.size()).cry("line " + sent.size()));
            world.advance(spacingNanos);
        }
    }

    private void assertAllHeardAll() {
        criers.forEach(crier -> assertThat(crier.heard).as(crier.name).containsExactlyInAnyOrderElementsOf(sent));
    }

    private static long sentBytes(List<Crier> criers) {
        return criers.stream().mapToLong(crier -> crier.stats().sentBytes()).sum();
    }
}
