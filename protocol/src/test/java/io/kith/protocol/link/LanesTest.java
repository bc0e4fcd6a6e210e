package io.kith.protocol.link;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.protobuf.ByteString;
import io.kith.protocol.Vectors;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.StreamKey;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LanesTest {
    private final Pair pair = Pair.connected();
    private final Pair.End alice = pair.alice;
    private final Pair.End bob = pair.bob;

    @Property(seed = "1", tries = 40)
    void messagesArriveOnceAndInOrderThroughLossReorderingAndDuplication(
            @ForAll long seed, @ForAll @IntRange(max = 30) int lossPercent) {
        RandomGenerator random = new SplittableRandom(seed);
        Pair unkind = Pair.connected();
        unkind.delays = sent -> random.nextInt(100) < lossPercent
                ? List.of()
                : random.longs(random.nextInt(1, 3), millis(5), millis(300))
                        .boxed()
                        .toList();
        List<Control> messages = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            messages.add(message(i, random.nextInt(20) == 0 ? 40_000 : random.nextInt(1200)));
            assertThat(unkind.alice.connection.tell(messages.get(i), unkind.now))
                    .isTrue();
            assertThat(unkind.bob.connection.tell(messages.get(i), unkind.now + millis(50)))
                    .isTrue();
            unkind.advance(millis(random.nextInt(100)));
        }
        unkind.advance(seconds(300));

        for (Pair.End end : List.of(unkind.alice, unkind.bob)) {
            assertThat(end.messages).isEqualTo(messages);
            assertThat(end.connection.lanes().isIdle()).isTrue();
            assertThat(end.sent).allMatch(sent -> sent.bytes().size() <= 1200);
        }
    }

    @Test
    void onlyTheLostSegmentIsSentAgain() {
        alice.sent.clear();
        pair.delays =
                sent -> alice.sent.size() == 3 && sent.from().equals(alice.address) ? List.of() : List.of(Pair.HOP);
        alice.connection.tell(message(1, 9900), pair.now);
        pair.advance(seconds(2));

        assertThat(bob.messages).hasSize(1);
        assertThat(alice.sent).hasSize(10 + 1);
    }

    @Test
    void aMessageAndItsAcknowledgementRideWithUpdates() {
        Frame update = new Frame.Own(Vectors.update());
        List.of(alice, bob).forEach(end -> end.sent.clear());
        alice.connection.tell(message(1, 10), pair.now + millis(100));
        alice.send(update);
        pair.advance(millis(100));
        bob.send(update);
        pair.advance(seconds(2));

        assertThat(bob.messages).hasSize(1);
        assertThat(alice.sent).hasSize(1);
        assertThat(bob.sent).hasSize(1);
    }

    @Test
    void aLossOnOneLaneHoldsUpNoOther() {
        pair.delays = sent -> List.of();
        alice.connection.lanes().send(1, ByteString.copyFromUtf8("lost"), pair.now);
        pair.advance(1);
        pair.delays = sent -> List.of(Pair.HOP);
        alice.connection.tell(message(1, 10), pair.now);
        pair.advance(Pair.HOP);

        assertThat(bob.messages).hasSize(1);
    }

    @Test
    void aSenderWhoseMessagesGoUnansweredStrugglesAndThenRefusesMore() {
        pair.delays = sent -> List.of();
        long queued = IntStream.range(0, 1000)
                .filter(i -> alice.connection.tell(message(i, 10), pair.now))
                .count();
        pair.advance(millis(100));
        assertThat(alice.connection.lanes().isStruggling(pair.now)).isFalse();
        pair.advance(millis(200));

        assertThat(alice.connection.lanes().isStruggling(pair.now)).isTrue();
        assertThat(queued).isEqualTo(512);
    }

    @Test
    void aMessagePastTheLimitIsRefusedByBothEndsAndTheLaneGoesOn() {
        assertThatIllegalArgumentException().isThrownBy(() -> alice.connection.tell(message(1, 65_536), 0));
        for (int number = 0; number < 66; number++) {
            alice.send(new Frame.Segment(0, number, number == 65, ByteString.copyFrom(new byte[1000])));
        }
        alice.send(new Frame.Segment(0, 66, true, message(2, 10).toByteString()));
        pair.advance(seconds(1));

        assertThat(bob.drops).containsExactly(Drop.TOO_LONG);
        assertThat(bob.messages).containsExactly(message(2, 10));
    }

    @Test
    void anAcknowledgementOfWhatWasNeverSentLosesNothing() {
        alice.connection.tell(message(1, 10), pair.now + seconds(1));
        bob.send(new Frame.Ack(0, 100, -1), new Frame.Ack(200, 0, 0));
        pair.advance(seconds(2));

        assertThat(bob.messages).hasSize(1);
    }

    @Property(seed = "1", tries = 15)
    void theGamesLanesEachKeepTheirOrderThroughLossReorderingAndDuplication(@ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Pair unkind = Pair.connected();
        unkind.delays = sent -> random.longs(random.nextInt(8) == 0 ? 0 : random.nextInt(1, 3), millis(5), millis(200))
                .boxed()
                .toList();
        List<ByteString> messages = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            byte[] message = new byte[2 + random.nextInt(random.nextBoolean() ? 50 : 8000)];
            message[0] = (byte) random.nextInt(4);
            message[1] = (byte) i;
            messages.add(ByteString.copyFrom(message));
            unkind.alice.connection.lanes().send(Lanes.of(message[0]), messages.get(i), unkind.now);
        }
        unkind.advance(seconds(120));

        Comparator<ByteString> byLane = Comparator.comparingInt(message -> message.byteAt(0));
        assertThat(unkind.bob.gameMessages.stream().sorted(byLane))
                .isEqualTo(messages.stream().sorted(byLane).toList());
    }

    @Test
    void bulkStartsWithEightSegmentsAndFallsToFourWhenNothingIsAnswered() {
        alice.sent.clear();
        pair.delays = sent -> List.of();
        alice.connection.lanes().send(Lanes.of(0), ByteString.copyFrom(new byte[60_000]), pair.now);
        pair.advance(millis(100));
        assertThat(alice.sent).hasSize(8);

        pair.advance(seconds(1));
        alice.sent.clear();
        pair.advance(seconds(1));
        assertThat(alice.sent).hasSize(4);
    }

    @Test
    void aSenderWhoFinishesNoMessageCannotMakeTheReceiverKeepMoreThan320KiB() {
        for (int i = 0; i < 16 * 30; i++) {
            alice.send(new Frame.Segment(Lanes.of(i % 16), i / 16, false, ByteString.copyFrom(new byte[1024])));
        }
        alice.connection.tell(message(1, 10), pair.now);
        pair.advance(seconds(1));

        assertThat(bob.drops).containsOnly(Drop.BACKLOG).hasSize(16 * 30 - 320);
        assertThat(bob.messages).hasSize(1);
    }

    private static Control message(int id, int bytes) {
        return Control.newBuilder()
                .setKey(StreamKey.newBuilder().setId(id).setKey(ByteString.copyFrom(new byte[bytes])))
                .build();
    }
}
