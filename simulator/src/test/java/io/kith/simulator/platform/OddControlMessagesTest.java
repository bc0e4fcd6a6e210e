package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.LeaseRequest;
import io.kith.protocol.rpc.StreamKey;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** Well-formed messages that no honest player sends. */
class OddControlMessagesTest {
    private final Playground world = new Playground();
    private final Gamer source = world.join("source", 10_000).at(0);
    private final Gamer other = world.lender("other", 2000).at(50);

    @Test
    void aRelayTakesARequestThatRepeatsItsSerialWithFewerReceivers() {
        world.advance(seconds(2));

        for (int copies : new int[] {3, 1}) {
            tell(Control.newBuilder()
                    .setLeaseRequest(LeaseRequest.newBuilder()
                            .setSerial(1)
                            .setCopies(copies)
                            .setCopyBytesPerSecond(1000)
                            .addAllReceivers(Collections.nCopies(copies, 77))));
        }

        assertThat(other.agent().relay().grantedBytesPerSecond()).isEqualTo(1000);
    }

    @Test
    void keyIdsThatCountDownCannotCostTheReceiverHundredsOfHashesEach() {
        world.advance(seconds(2));
        tell(Control.newBuilder().setKey(StreamKey.newBuilder().setKey(ByteString.copyFrom(new byte[16]))));

        for (int i = 0; i < 50; i++) {
            SealedUpdate update = new SealedUpdate(Playground.STATE, 255 - i, i, 0, ByteString.EMPTY);
            source.agent().mesh().uplink().send(source.contact(other), new Frame.Own(update), world.now());
        }
        source.peer.advance();
        world.advance(millis(100));

        // The burst of 2,048 steps pays for the ids from 255 down to 248.
        assertThat(other.sequences()).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    }

    private void tell(Control.Builder control) {
        source.agent().mesh().uplink().tell(source.contact(other), control, world.now());
        source.peer.advance();
        world.advance(millis(300));
    }
}
