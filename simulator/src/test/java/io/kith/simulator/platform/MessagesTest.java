package io.kith.simulator.platform;

import static io.kith.agent.Delivery.RELIABLE;
import static io.kith.agent.Delivery.SEQUENCED;
import static io.kith.agent.Delivery.UNRELIABLE;
import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static io.kith.simulator.platform.Playground.STATE;
import static io.kith.simulator.platform.Playground.VOICE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.agent.Delivery;
import io.kith.agent.Message;
import io.kith.agent.SendException;
import io.kith.agent.mesh.Contact;
import io.kith.protocol.link.Lanes;
import io.kith.protocol.rpc.Proximity;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Topic;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private Playground world = new Playground();
    private Home alice = new Home(world, "alice", 2000, 2000, Sharing.SHARING_ANYONE);
    private Home bob = new Home(world, "bob", 2000, 2000, Sharing.SHARING_ANYONE);

    MessagesTest() {
        world.advance(seconds(2));
    }

    @Property(seed = "1", tries = 12)
    void reliableMessagesComeOnceAndInOrderThroughLossAndChangesOfPath(
            @ForAll long seed, @ForAll @IntRange(max = 10) int lossPercent, @ForAll boolean hidden) {
        meetAgain(lossPercent / 100.0, seed, hidden ? Sharing.SHARING_NOBODY : Sharing.SHARING_ANYONE);
        Random random = new Random(seed);
        boolean[] cut = {false};
        world.network.setTap((from, to, datagram) ->
                !cut[0] || !List.of(alice.host, bob.host).containsAll(List.of(from, to)));
        List<List<ByteString>> delivered = List.of(new ArrayList<>(), new ArrayList<>());
        List<CompletableFuture<@Nullable Void>> outcomes = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            byte[] payload = new byte[random.nextInt(10) == 0 ? 65_536 : random.nextInt(1500)];
            random.nextBytes(payload);
            int channel = random.nextInt(2);
            CompletableFuture<@Nullable Void> outcome = send("bob", channel, payload, RELIABLE);
            if (!outcome.isDone()) {
                outcomes.add(outcome);
                delivered.get(channel).add(ByteString.copyFrom(payload));
            }
            cut[0] ^= random.nextInt(12) == 0;
            world.advance(millis(random.nextInt(400)));
        }
        world.advance(seconds(90));

        assertThat(outcomes)
                .hasSizeGreaterThan(20)
                .extracting(MessagesTest::fate)
                .containsOnly("delivered");
        assertThat(List.of(received("state"), received("voice"))).isEqualTo(delivered);
    }

    @Test
    void aLargeMessageHoldsUpNeitherASmallNorAnotherLargeOneOnAnotherChannel() {
        var first = send("bob", STATE, new byte[65_536], RELIABLE);
        var second = send("bob", STATE, new byte[65_536], RELIABLE);
        var small = send("bob", VOICE, new byte[50], RELIABLE);
        var medium = send("bob", VOICE, new byte[10_000], RELIABLE);
        world.advance(millis(70));
        assertThat(fate(small)).isEqualTo("delivered");
        world.advance(millis(180));
        assertThat(List.of(fate(medium), fate(first))).containsExactly("delivered", "waiting");

        // 141 kB take 0.62 s on this line.
        world.advance(millis(550));
        assertThat(fate(second)).isEqualTo("delivered");
    }

    @Test
    void streamsThatFillTheLineMakeRoomForALargeMessage() {
        world.listeners(30, 0);
        world.network.clock().every(Playground.INTERVAL, () -> {
            alice.peer.publish(STATE, new byte[1000]);
            return true;
        });
        world.advance(seconds(3));
        var outcome = send("bob", VOICE, new byte[65_536], RELIABLE);
        world.advance(seconds(8));

        assertThat(fate(outcome)).isEqualTo("delivered");
        assertThat(world.gamers).allMatch(listener -> listener.missed() == 0);
    }

    @Test
    void aSlowGameHoldsTheSenderBackAndLosesNothing() {
        bob.slow = true;
        var outcomes = Stream.generate(() -> send("bob", STATE, new byte[65_536], RELIABLE))
                .limit(2)
                .toList();
        world.advance(seconds(5));
        assertThat(outcomes).extracting(MessagesTest::fate).containsOnly("waiting");
        assertThat(fate(send("bob", STATE, new byte[1], RELIABLE))).isEqualTo("TOO_MUCH_WAITING");

        bob.untaken.forEach(Runnable::run);
        bob.peer.advance();
        world.advance(millis(100));
        assertThat(outcomes).extracting(MessagesTest::fate).containsOnly("delivered");
        assertThat(fate(send("bob", STATE, new byte[1], RELIABLE))).isEqualTo("waiting");
    }

    @Test
    void aMessageWithNoAnswerFailsAfterThirtySecondsOrWhenThePlayerIsGone() {
        bob.slow = true;
        var ignored = send("bob", STATE, new byte[1], RELIABLE);
        world.advance(seconds(29));
        assertThat(fate(ignored)).isEqualTo("waiting");
        world.advance(seconds(2));
        assertThat(fate(ignored)).isEqualTo("TIMED_OUT");

        var orphan = send("bob", STATE, new byte[1], RELIABLE);
        bob.peer.leave();
        world.advance(seconds(20));
        assertThat(fate(orphan)).isEqualTo("PLAYER_GONE");
    }

    @Test
    void aPlayerWhoLeavesFirstFinishesWhatItWasSending() {
        var outcome = send("bob", STATE, new byte[65_536], RELIABLE);
        alice.peer.leave();
        world.advance(seconds(3));

        assertThat(fate(outcome)).isEqualTo("delivered");
    }

    @Test
    void strangersAndHiddenObserversCannotBeAddressed() {
        change(alice, proximity -> proximity.setHidden(true));

        assertThat(Stream.of("bob", "nobody").map(name -> fate(send(name, STATE, new byte[1], RELIABLE))))
                .containsOnly("UNKNOWN_PLAYER");
    }

    @Test
    void nothingPassesOnAChannelThatIsBarredMutedOrDeafAndTheSenderIsTold() {
        change(bob, proximity -> proximity.setBarred(1 << STATE));
        bob.agent().hearing().setMuted("alice", VOICE, true, world.now());
        var outcomes = List.of(send("bob", STATE, new byte[1], RELIABLE), send("bob", VOICE, new byte[1], RELIABLE));
        assertThat(fate(send("bob", STATE, new byte[1], UNRELIABLE))).isEqualTo("delivered");
        world.advance(seconds(1));
        assertThat(outcomes).extracting(MessagesTest::fate).containsOnly("REFUSED");
        assertThat(bob.messages).isEmpty();

        change(alice, proximity -> proximity.setDeaf(1 << STATE));
        assertThat(fate(send("bob", STATE, new byte[1], UNRELIABLE))).isEqualTo("REFUSED");
    }

    @Test
    void messagesThatAreSentOnceGoThroughATunnelToo() {
        meetAgain(0, 1, Sharing.SHARING_NOBODY);
        var outcomes =
                List.of(send("bob", STATE, new byte[1024], UNRELIABLE), send("bob", STATE, new byte[1024], SEQUENCED));
        world.advance(millis(100));

        assertThat(outcomes).extracting(MessagesTest::fate).containsOnly("delivered");
        assertThat(bob.messages).extracting(Message::delivery).containsExactly(UNRELIABLE, SEQUENCED);
    }

    @Test
    void aSequencedMessageThatWasOvertakenIsDroppedAndAMalformedOneIsCounted() {
        for (String post : List.of("8000000002aa", "8000000001bb", "8100000001cc", "00dd", "", "10", "8000")) {
            Frame.Post frame = new Frame.Post(Topic.MESSAGES, ByteString.fromHex(post));
            alice.agent().mesh().uplink().post(contactOf(alice), frame, world.now());
        }
        alice.peer.advance();
        world.advance(millis(100));

        assertThat(bob.messages)
                .extracting(each -> HexFormat.of().formatHex(each.payload()))
                .containsExactly("aa", "cc", "dd");
        assertThat(bob.stats().drops()).containsEntry("overtaken", 1L).containsEntry("malformed", 3L);
    }

    @Test
    void aSenderWhoIgnoresItsWindowCannotMakeTheReceiverKeepMoreThanHalfAMebibyte() {
        bob.slow = true;
        for (int i = 0; i < 20; i++) {
            alice.agent()
                    .mesh()
                    .uplink()
                    .sendReliably(contactOf(alice), Lanes.of(STATE), ByteString.copyFrom(new byte[65_536]), 0);
            alice.peer.advance();
            world.advance(millis(500));
        }

        assertThat(bob.messages).hasSize(8);
    }

    private void meetAgain(double loss, long seed, Sharing sharing) {
        world = new Playground(Sharing.SHARING_ANYONE, new FreeSuite(), loss, seed);
        alice = new Home(world, "alice", 2000, 2000, Sharing.SHARING_ANYONE);
        bob = new Home(world, "bob", 2000, 2000, sharing);
        world.advance(seconds(5));
    }

    private CompletableFuture<@Nullable Void> send(String to, int channel, byte[] payload, Delivery delivery) {
        CompletableFuture<@Nullable Void> outcome = new CompletableFuture<>();
        alice.agent()
                .send(
                        to,
                        alice.agent().channels().get(channel),
                        ByteString.copyFrom(payload),
                        delivery,
                        outcome,
                        world.now());
        alice.peer.advance();
        return outcome;
    }

    private List<ByteString> received(String channel) {
        return bob.messages.stream()
                .filter(each -> each.channel().equals(channel))
                .map(each -> ByteString.copyFrom(each.payload()))
                .toList();
    }

    private void change(Home home, UnaryOperator<Proximity.Builder> change) {
        home.agent()
                .setProximity(
                        change.apply(contactOf(home).proximity().toBuilder()).build(), world.now());
    }

    private static Contact contactOf(Home home) {
        return home.agent().mesh().contacts().iterator().next();
    }

    private static String fate(CompletableFuture<@Nullable Void> outcome) {
        return outcome.handle((done, failure) -> failure == null
                        ? "delivered"
                        : ((SendException) failure).reason().name())
                .getNow("waiting");
    }
}
