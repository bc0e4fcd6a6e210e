package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.agent.Path;
import io.kith.agent.Update;
import io.kith.agent.mesh.Contact;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Sharing;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class StreamsTest {
    private final Playground world = new Playground();

    @Test
    void aNewNeighbourIsCoveredByTheGatewayUntilItsDirectPathAnswers() {
        world.join("alice", 1000).at(0).streaming();
        Gamer bob = world.join("bob", 1000);
        world.advance(seconds(1));

        bob.at(50);
        world.advance(seconds(2));

        assertThat(bob.updates().get(0).path()).isEqualTo(Path.GATEWAY);
        assertThat(bob.updates().subList(3, 19)).allMatch(update -> update.path() == Path.DIRECT);
        assertThat(bob.missed()).isZero();
        assertThat(bob.updates()).allSatisfy(update -> {
            assertThat(update.from()).isEqualTo("alice");
            assertThat(update.payload()).isEqualTo(Gamer.payload(update.sequence(), 1000));
        });
    }

    @Test
    void aNewcomerGetsTheCurrentUpdateWithoutWaitingForTheNext() {
        Gamer alice = world.join("alice", 1000).at(0).streaming();
        Gamer bob = world.join("bob", 1000);
        world.advance(millis(1005));
        int current = alice.published - 1;

        bob.at(50);
        world.advance(millis(94));

        assertThat(bob.sequences()).containsExactly(current);
    }

    @Test
    void aSourceOn512KbitReaches256Receivers() {
        List<Gamer> listeners = world.listeners(256, 50);
        Gamer source = world.join("source", 512).at(0).streaming();
        world.advance(seconds(3));
        world.forgetArrivals();

        world.advance(seconds(2));

        assertThat(listeners).allSatisfy(listener -> {
            assertThat(listener.updates()).hasSizeGreaterThanOrEqualTo(19);
            assertThat(listener.missed()).isZero();
        });
        assertThat(source.stats().peakBytesPerSecond()).isLessThanOrEqualTo(64_000);
        assertThat(source.peer.host().overflows()).isZero();
    }

    @Test
    void aShortChannelNeverReachesAPlayerWhoIsOnlyWithinTheLongOne() {
        world.join("alice", 1000).at(0).streaming().streaming(Playground.VOICE, 80);
        Gamer close = world.join("close", 1000).at(9);
        Gamer justOutside = world.join("just outside", 1000).at(10.1);
        Gamer far = world.join("far", 1000).at(-90);

        world.advance(seconds(5));

        assertThat(close.updates()).extracting(Update::channel).containsOnly("state", "voice");
        assertThat(justOutside.updates()).extracting(Update::channel).containsOnly("state");
        assertThat(far.updates()).extracting(Update::channel).containsOnly("state");
    }

    @Test
    void theGameHearsWhoEntersAndLeavesEachChannel() {
        Gamer alice = world.join("alice", 1000).at(0);
        Gamer bob = world.join("bob", 1000).at(50);
        world.advance(seconds(2));
        bob.at(5);
        world.advance(seconds(2));
        bob.peer.stepOut();
        world.advance(seconds(2));

        assertThat(alice.events)
                .containsExactly("bob entered state", "bob entered voice", "bob left state", "bob left voice");
    }

    @Test
    void relaysCarryWhatTheUplinkCannotAndTheLedgerCreditsExactlyThat() {
        Gamer relay = world.lender("relay", 2000);
        List<Gamer> listeners = world.listeners(12, 50);
        Gamer source = world.join("source", 512).at(0).streaming();
        world.advance(seconds(3));
        world.gatewayCopies = 0;

        world.advance(seconds(30));
        source.silent = true;
        world.advance(seconds(45));

        long relayedBytes = 1000L
                * listeners.stream()
                        .flatMap(each -> each.updates().stream())
                        .filter(update -> update.path() == Path.RELAYED)
                        .count();
        assertThat(world.gatewayCopies).isZero();
        assertThat(listeners).allMatch(listener -> listener.missed() == 0);
        assertThat(relayedBytes).isGreaterThan(8 * 300 * 1000);
        assertThat(world.platform.ledger().balance("relay").givenBytes()).isEqualTo(relayedBytes);
        assertThat(world.platform.ledger().balance("source").takenBytes()).isEqualTo(relayedBytes);
        assertThat(relay.agent().relay().grantedBytesPerSecond()).isZero();
    }

    @Test
    void aRelayThatIsAReceiverEarnsNothingForItsOwnCopy() {
        Gamer relay = world.lender("relay", 2000).at(50);
        world.listeners(8, 50);
        world.join("source", 512).at(0).streaming();
        world.advance(seconds(3));
        world.forgetArrivals();
        long lentBefore = relay.stats().lentBytes();

        world.advance(seconds(10));

        assertThat(relay.paths()).containsOnly(Path.DIRECT);
        assertThat(relay.updates()).hasSize(100);
        assertThat(relay.stats().lentBytes() - lentBefore).isEqualTo(4 * 100 * 1000);
    }

    @Test
    void aPlayerLendsNoMoreThanItChose() {
        Gamer relay = world.lender("relay", 300);
        world.listeners(20, 50);
        world.join("source", 512).at(0).streaming();

        world.advance(seconds(20));

        assertThat(relay.stats().lentBytes()).isBetween(400_000L, 20 * 300_000L / 8);
    }

    @Test
    void aRelaysOwnStreamTakesBackWhatItHadLent() {
        Gamer relay = world.join("relay", 1000, 2000, Sharing.SHARING_ANYONE);
        List<Gamer> others = world.listeners(12, 50);
        world.join("source", 512).at(0).streaming();
        List<Gamer> own = world.listeners(11, 5000);
        world.advance(seconds(3));
        assertThat(relay.stats().lentBytes()).isPositive();

        relay.at(5000).streaming();
        world.advance(seconds(2));
        assertThat(others).allMatch(listener -> listener.missed() == 0);
        world.forgetArrivals();
        world.advance(seconds(2));

        assertThat(own).allSatisfy(listener -> assertThat(listener.paths()).containsOnly(Path.DIRECT));
        assertThat(others)
                .allSatisfy(listener -> assertThat(listener.paths())
                        .doesNotContain(Path.RELAYED)
                        .isNotEmpty());
    }

    @Test
    void aSilenceIsNotTakenForAFailure() {
        world.lender("relay", 2000);
        List<Gamer> listeners = world.listeners(10, 50);
        Gamer source = world.join("source", 512).at(0).streaming();
        world.advance(seconds(3));
        world.forgetArrivals();

        for (int spurt = 0; spurt < 10; spurt++) {
            source.silent = !source.silent;
            world.advance(millis(1500));
        }

        assertThat(world.gatewayCopies).isZero();
        assertThat(listeners).allMatch(listener -> listener.missed() == 0);
    }

    @Property(tries = 4, seed = "1")
    void underLossAndChurnNoUpdateIsWrongOrComesTwiceAndNoUplinkIsExceeded(
            @ForAll long seed, @ForAll @IntRange(max = 15) int lossPercent) {
        Playground lossy = new Playground(Sharing.SHARING_ANYONE, new StandardSuite(), lossPercent / 100.0, seed);
        SplittableRandom random = new SplittableRandom(seed);
        List<Gamer> gamers = IntStream.range(0, 12)
                .mapToObj(i -> lossy.join("p" + i, i < 6 ? 512 : 2000, 2000, Sharing.SHARING_ANYONE)
                        .at(0)
                        .streaming())
                .toList();

        for (int step = 0; step < 25; step++) {
            gamers.get(random.nextInt(12)).at(random.nextInt(3) * 70);
            lossy.advance(millis(300));
        }

        for (int i = 0; i < gamers.size(); i++) {
            List<Update> updates = gamers.get(i).updates();
            assertThat(updates.stream().map(update -> update.from() + " " + update.sequence()))
                    .isNotEmpty()
                    .doesNotHaveDuplicates();
            assertThat(updates)
                    .allMatch(update -> Arrays.equals(update.payload(), Gamer.payload(update.sequence(), 1000)));
            assertThat(gamers.get(i).stats().peakBytesPerSecond()).isLessThanOrEqualTo(i < 6 ? 64_000 : 250_000);
        }
    }

    @Test
    void aDirectPathThatTakesOverASecondIsLeftToTheGateway() {
        world.slowPairs.addAll(List.of(List.of(0, 1), List.of(1, 0)));
        world.join("alice", 1000).at(0).streaming();
        Gamer bob = world.join("bob", 1000).at(50);

        world.advance(seconds(30));

        assertThat(bob.paths()).containsOnly(Path.GATEWAY);
        assertThat(bob.missed()).isZero();
    }

    @Test
    void newKeysForANeighbourAreNotALeavingAndAnEntering() {
        Gamer alice = world.join("alice", 1000).at(0);
        Gamer bob = world.join("bob", 1000).at(50);
        world.advance(seconds(1));

        alice.agent()
                .introduce(
                        Introduction.newBuilder()
                                .setMember(bob.member())
                                .setPlayer("bob")
                                .setPublicKey(bob.agent().mesh().station().publicKey())
                                .setSalt(ByteString.copyFromUtf8("another salt"))
                                .build(),
                        world.now());

        assertThat(alice.events).containsExactly("bob entered state");
        assertThat(alice.contact(bob).audience()).isOne();
    }

    @Test
    void aPlayerWhoAppearsInACrowdHasOnlyToNameItsReceivers() {
        List<Gamer> listeners = world.listeners(6, 50);
        Gamer source = world.join("source", 512);
        world.advance(seconds(1));

        source.at(0).peer.publish(Playground.STATE, Gamer.payload(0, 1000));
        long sentByTheTrackersAnswer =
                source.stats().sentBytes() - source.stats().controlBytes();
        world.advance(millis(500));

        assertThat(listeners)
                .allSatisfy(each -> assertThat(each.updates())
                        .singleElement()
                        .satisfies(update -> assertThat(update.payload()).isEqualTo(Gamer.payload(0, 1000))));
        assertThat(sentByTheTrackersAnswer)
                .isBetween(1000L, 1100L)
                .isEqualTo(source.stats().sentBytes() - source.stats().controlBytes());
    }

    @Test
    void aCopyThatTheNextOvertakesDoesNotMakeADirectPathLookDead() {
        Gamer source = world.join("source", 1000).at(0).streaming();
        Gamer receiver = world.join("receiver", 1000).at(50);
        world.advance(seconds(2));
        world.forgetArrivals();
        Contact contact = source.contact(receiver);
        // The gateway's copies are slow, and the direct path is missing for one update.
        world.slowNanos = millis(150);
        world.slowPairs.add(List.of(VirtualPlatform.SERVICES_SITE, 1));
        world.advance(millis(90));
        contact.connection().path().reopen(world.now());
        source.agent().mesh().uplink().watch(contact);
        world.advance(millis(350));
        assertThat(world.gatewayCopies).isOne();
        world.forgetArrivals();

        world.advance(seconds(3));

        assertThat(world.gatewayCopies).isZero();
    }
}
