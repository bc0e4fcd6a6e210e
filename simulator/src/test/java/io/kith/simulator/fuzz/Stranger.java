package io.kith.simulator.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.room.Postcard;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import io.kith.simulator.network.Host;
import java.util.List;

/** An address that has proved nothing. It may be challenged, and else gets no more bytes than it has sent. */
final class Stranger {
    final Host host;

    private long credit;
    private boolean mayBeProven;

    Stranger(Host host) {
        this.host = host;
        host.onDatagram((from, datagram) -> hear(datagram));
    }

    void send(Host to, byte[] datagram) {
        credit += datagram.length;
        host.send(to.address(), datagram, datagram.length);
    }

    /** A scene's nonces repeat, so a fuzzer can learn them. */
    void sendSealed(Host to, byte[] datagram) {
        List<Frame> frames = datagram.length < Datagram.OVERHEAD_BYTES ? null : OpenSuite.frames(datagram);
        mayBeProven |= frames != null && frames.stream().anyMatch(Frame.Response.class::isInstance);
        send(to, datagram);
    }

    private void hear(byte[] datagram) {
        if (mayBeProven) {
            return;
        }
        if (!Postcard.isOne(datagram, datagram.length)) {
            List<Frame> frames = OpenSuite.frames(datagram);
            if (frames.stream().allMatch(Frame.Challenge.class::isInstance)) {
                return;
            }
            assertThat(frames).as("frames for an unproven address").allMatch(Frame.Response.class::isInstance);
        }
        credit -= datagram.length;
        assertThat(credit)
                .as("bytes from an unproven address, less the answers")
                .isNotNegative();
    }
}
