package io.kith.protocol.link;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.Vectors;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.StreamKey;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class ConnectionTest {
    private final Pair pair = Pair.connected();
    private final Pair.End alice = pair.alice;
    private final Pair.End bob = pair.bob;
    private final Frame own = new Frame.Own(Vectors.update());

    @Test
    void keysAreDerivedAsDocumented() {
        LinkKeys keys = LinkKeys.derive(
                new StandardSuite(),
                new StandardSuite().newIdentity(Vectors.keyOf("alice")),
                Vectors.string("bob.public"),
                Vectors.string("salt"));

        assertThat(keys.connectionId()).isEqualTo(Vectors.number("id")).isEqualTo(bob.connection.id());
        assertThat(keys.sealing()).isEqualTo(Vectors.bytes("alice.datagram-key"));
        assertThat(keys.opening()).isEqualTo(Vectors.bytes("bob.datagram-key"));
        assertThat(keys.tagging()).isEqualTo(Vectors.bytes("alice.tag-key"));
        assertThat(keys.checking()).isEqualTo(Vectors.bytes("bob.tag-key"));
    }

    @Test
    void aDatagramIsSealedAsDocumented() {
        alice.send(own);
        pair.advance(Pair.HOP);

        assertThat(alice.lastSent()).isEqualTo(Vectors.string("datagram"));
        assertThat(bob.frames).containsExactly(own);
    }

    @Test
    void aRelayTagHoldsForOneUpdateOneRelayAndOneDirection() {
        byte[] digest = Vectors.bytes("digest");
        long tag = alice.connection.tag(digest, 3);

        assertThat(tag).isEqualTo(Vectors.number("tag"));
        assertThat(bob.connection.isTheirTag(tag, digest, 3)).isTrue();
        assertThat(bob.connection.isTheirTag(tag, digest, 4)).isFalse();
        assertThat(bob.connection.isTheirTag(tag, new byte[32], 3)).isFalse();
        assertThat(alice.connection.isTheirTag(tag, digest, 3)).isFalse();
    }

    @Test
    void changingAnyBitIsNoticedAndDoesNotSpoilTheOriginal() {
        ByteString original = Vectors.string("datagram");
        for (int bit = 0; bit < 8 * original.size(); bit++) {
            byte[] changed = original.toByteArray();
            changed[bit / 8] ^= (byte) (1 << bit % 8);
            assertThat(bob.receive(ByteString.copyFrom(changed), alice.address)).isFalse();
        }

        assertThat(bob.drops).hasSize(8 * original.size()).containsOnly(Drop.FORGED, Drop.REPLAYED);
        assertThat(bob.receive(original, alice.address)).isTrue();
    }

    @Test
    void aDatagramCannotBeReplayedOrSentBackToItsSender() {
        ByteString datagram = Vectors.string("datagram");
        bob.receive(datagram, alice.address);
        bob.receive(datagram, alice.address);
        alice.receive(datagram, bob.address);

        assertThat(bob.frames).hasSize(1);
        assertThat(bob.drops).containsExactly(Drop.REPLAYED);
        assertThat(alice.drops).containsExactly(Drop.FORGED);
    }

    @Test
    void framesArePackedUpToTheDatagramLimitAndTheRestWait() {
        Queue<Frame> frames = new ArrayDeque<>(Collections.nCopies(40, own));
        alice.connection.send(frames, pair.now);

        // 32 frames of 36 bytes fit beside the 29 of the header and tag.
        assertThat(alice.lastSent().size()).isEqualTo(29 + 32 * 36);
        assertThat(frames).hasSize(8);
    }

    @Test
    void aTunnelCarriesMessagesButProvesNoAddressAndCarriesNoUpdates() {
        Pair apart = new Pair();
        Control message =
                Control.newBuilder().setKey(StreamKey.newBuilder().setId(1)).build();
        apart.alice.connection.tell(message, 0);
        apart.bob.receive(apart.alice.connection.packForTunnel(false, 0, millis(100)), null);
        apart.bob.receive(Vectors.string("datagram"), null);
        apart.alice.receive(apart.bob.connection.packForTunnel(false, 0, millis(100)), null);
        apart.advance(seconds(10));

        assertThat(apart.bob.messages).containsExactly(message);
        assertThat(apart.alice.connection.lanes().isIdle()).isTrue();
        assertThat(apart.bob.drops).containsExactly(Drop.UNEXPECTED);
        assertThat(apart.bob.sent).isEmpty();
    }

    @Test
    void aDatagramOfPingsGetsOneAnswerThatIsNoLargerThanAPingAndSaysWhatCame() {
        Pair met = Pair.connected();
        List<Frame.Pong> pongs = new ArrayList<>();
        met.alice.connection.echo().onPong((pong, at) -> pongs.add(pong));
        met.alice.send(new Frame.Ping(1));
        int pingBytes = met.alice.lastSent().size();
        met.advance(millis(100));
        met.alice.send(new Frame.Padding(500), new Frame.Ping(2), new Frame.Ping(3));
        met.advance(millis(100));

        assertThat(pongs).extracting(Frame.Pong::number).containsExactly(1, 2);
        assertThat(met.bob.lastSent().size()).isEqualTo(pingBytes);
        assertThat(pongs.get(1).micros() - pongs.get(0).micros()).isEqualTo(100_000);
        assertThat(pongs.get(1).receivedBytes() - pongs.get(0).receivedBytes()).isEqualTo(29 + 500 + 2 * 15);
    }
}
