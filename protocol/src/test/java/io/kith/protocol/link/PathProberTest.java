package io.kith.protocol.link;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.Vectors;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.wire.Frame;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

class PathProberTest {
    private static final InetSocketAddress BYSTANDER = Pair.address(9);
    private static final int PROBE_BYTES = 48;

    private final Pair pair = Pair.connected();
    private final Pair.End alice = pair.alice;
    private final Pair.End bob = pair.bob;
    private final Frame update = new Frame.Own(Vectors.update());

    @Test
    void oneOfferOpensBothDirectionsAndMeasuresTheRoundTrip() {
        assertThat(alice.connection.path().address()).isEqualTo(bob.address);
        assertThat(bob.connection.path().address()).isEqualTo(alice.address);
        assertThat(alice.connection.path().roundTripNanos()).isEqualTo(millis(40));
    }

    @Test
    void anOfferedAddressThatNeverAnswersGetsOnlySmallProbesEverMoreRarely() {
        Pair lonely = new Pair();
        lonely.alice.connection.path().offer(List.of(BYSTANDER), 0);
        lonely.alice.connection.tell(Control.getDefaultInstance(), 0);
        lonely.advance(seconds(5));
        assertThat(lonely.alice.sent).hasSize(4);
        lonely.advance(seconds(600));

        assertThat(lonely.alice.send(update)).isFalse();
        assertThat(lonely.alice.sent)
                .hasSizeLessThanOrEqualTo(40)
                .allMatch(sent -> sent.bytes().size() == PROBE_BYTES);
    }

    @Test
    void aDatagramWithSomeoneElsesSourceAddressDoesNotTurnTheStreamOnThem() {
        bob.receive(sealedByAlice(update), BYSTANDER);
        for (int i = 0; i < 100; i++) {
            bob.send(update);
            pair.advance(millis(100));
        }

        assertThat(alice.frames).hasSize(100);
        assertThat(bob.sentTo(BYSTANDER))
                .hasSize(4)
                .allMatch(sent -> sent.bytes().size() == PROBE_BYTES);
    }

    @Test
    void aGuessedAnswerProvesNothing() {
        bob.receive(sealedByAlice(update), BYSTANDER);
        pair.advance(millis(1));
        bob.receive(sealedByAlice(new Frame.Response(0, 0), new Frame.Response(-1, 0)), BYSTANDER);

        assertThat(bob.connection.path().address()).isEqualTo(alice.address);
    }

    @Test
    void aDatagramFullOfChallengesGetsOneAnswerNoLargerThanTheSmallestChallenge() {
        Frame challenge = new Frame.Challenge(1, 0, 0);
        bob.receive(sealedByAlice(challenge, challenge, challenge), BYSTANDER);

        assertThat(sealedByAlice(challenge).size()).isEqualTo(PROBE_BYTES);
        assertThat(bob.sentTo(BYSTANDER))
                .extracting(sent -> sent.bytes().size())
                .containsExactly(PROBE_BYTES);
    }

    @Test
    void aFloodOfChallengesFromManyAddressesDrawsFarFewerBytesThanItCosts() {
        bob.sent.clear();
        for (int i = 0; i < 1000; i++) {
            bob.receive(sealedByAlice(new Frame.Challenge(i, 0, 0)), Pair.address(100 + i));
            pair.advance(millis(10));
        }

        // In 10 s: 10 + 50 answers, and 3 + 10 strangers with four probes each, and a check of the address in use.
        assertThat(bob.sent).hasSizeLessThanOrEqualTo(60 + 13 * 5);
    }

    @Test
    void theConnectionFollowsAnEndToItsNewAddress() {
        alice.address = Pair.address(3);
        alice.send(update);
        pair.advance(6 * Pair.HOP);

        assertThat(bob.connection.path().address()).isEqualTo(alice.address);
    }

    @Test
    void eachEndSendsSomethingEvery30SecondsEvenIfItOnlyListens() {
        for (int second = 0; second < 300; second++) {
            if (second > 150) {
                alice.send(update);
            }
            pair.advance(seconds(1));
            for (Pair.End end : List.of(alice, bob)) {
                assertThat(pair.now - end.sent.get(end.sent.size() - 1).at()).isLessThan(seconds(30));
            }
        }
    }

    @Test
    void aDeadPathIsGivenUpAndFoundAgainWhenItReturns() {
        pair.delays = sent -> List.of();
        pair.advance(seconds(30));
        assertThat(alice.connection.path().address()).isNull();
        pair.delays = sent -> List.of(Pair.HOP);
        pair.advance(seconds(15));
        assertThat(alice.connection.path().address()).isEqualTo(bob.address);
    }

    @Test
    void aDistrustedPathMustPassAFullDatagram() {
        pair.delays = sent -> sent.bytes().size() < 1200 ? List.of(Pair.HOP) : List.of();
        alice.connection.path().distrust(pair.now);
        pair.advance(seconds(30));
        assertThat(alice.connection.path().address()).isNull();
        pair.delays = sent -> List.of(Pair.HOP);
        pair.advance(seconds(30));
        assertThat(alice.connection.path().address()).isEqualTo(bob.address);
    }

    /** A datagram that never reaches the network. */
    private ByteString sealedByAlice(Frame... frames) {
        var usual = pair.delays;
        pair.delays = sent -> List.of();
        alice.send(frames);
        pair.delays = usual;
        return alice.lastSent();
    }
}
