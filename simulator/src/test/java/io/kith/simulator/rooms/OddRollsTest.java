package io.kith.simulator.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import io.kith.agent.PeerStats;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.Heading;
import io.kith.protocol.rpc.room.Pulse;
import io.kith.protocol.rpc.room.RollChange;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Frames;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Rolls with which a host could leave a room that no honest member can carry on. */
class OddRollsTest {
    private final Party party = Party.of(3);
    private long rollId;

    @Test
    void aRollWithAnOrdinaryHeadingIsNotRefused() {
        assertThat(refusals(heading -> heading)).isZero();
    }

    @Test
    void aRollThatIsPaddedWithUnknownFieldsIsRefused() {
        UnknownFieldSet.Field padding = UnknownFieldSet.Field.newBuilder()
                .addLengthDelimited(ByteString.copyFrom(new byte[2000]))
                .build();

        assertThat(refusals(heading -> heading.setUnknownFields(
                        UnknownFieldSet.newBuilder().addField(99, padding).build())))
                .isOne();
    }

    @Test
    void aRollThatUsesUpTheTermsIsRefused() {
        assertThat(refusals(heading -> heading.setTerm(Long.MAX_VALUE))).isOne();
    }

    private long refusals(UnaryOperator<Heading.Builder> change) {
        VirtualMember host = party.get(0);
        party.venue.network.setTap((from, to, datagram) -> {
            if (from.equals(host.host) && !Postcard.isOne(datagram, datagram.length)) {
                overhear(Arrays.copyOfRange(datagram, Datagram.HEADER_BYTES, datagram.length - Suite.TAG_BYTES));
            }
            return true;
        });
        party.run(1);
        Heading.Builder heading = Heading.newBuilder()
                .setHost(Party.number(host))
                .setTerm(1)
                .setInviteSecret(host.session().invite().body().getSecret());

        Party.inject(
                host,
                party.get(1),
                RoomMessage.newBuilder()
                        .setRoll(RollChange.newBuilder().setBase(rollId).setHeading(change.apply(heading))));
        party.run(0.5);

        return party.get(1)
                .session()
                .agent()
                .stats(PeerStats.ServiceTraffic.NONE)
                .drops()
                .getOrDefault("malformed", 0L);
    }

    private void overhear(byte[] frames) {
        for (Frame frame : Frames.read(frames, frames.length)) {
            if (frame instanceof Frame.Post post) {
                try {
                    rollId = Pulse.parseFrom(post.bytes()).getRoll();
                } catch (InvalidProtocolBufferException e) {
                    throw new AssertionError(e);
                }
            }
        }
    }
}
