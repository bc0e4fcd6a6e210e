package io.kith.protocol.tls;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class StreamEndTest {
    /** The receiver's clock is a month ahead, which is past the point at which 32 bits of milliseconds go negative. */
    private static final long OFFSET = seconds(30 * 86_400);

    private final Queue<byte[]> wire = new ArrayDeque<>();
    private final List<Long> ages = new ArrayList<>();
    private final StreamEnd sender = new StreamEnd(wire::add);
    private long now;
    private final StreamEnd receiver = new StreamEnd(receipt -> sender.receive(receipt, now, unused -> {}));

    @Test
    void aRecordIsALengthFlagsATimeAndTheDatagram() {
        sender.send(new byte[] {(byte) 0xca, (byte) 0xfe, 0}, 2, millis(258));

        assertThat(HexFormat.of().formatHex(wire.remove())).isEqualTo("0007" + "01" + "00000102" + "cafe");
    }

    @Test
    void aStreamThatKeepsUpLosesNothing() {
        play(1000, 1);

        assertThat(ages).hasSize(1000);
    }

    @Test
    void nothingFromAStallIsDeliveredLateAndLittleIsQueued() {
        play(100, 1);
        play(300, Integer.MAX_VALUE);
        assertThat(wire).hasSizeLessThanOrEqualTo(32);
        ages.clear();
        play(100, 1);

        assertThat(ages).hasSizeGreaterThan(95).containsOnly(0L);
    }

    @Test
    void aLineOfHalfTheRateIsKeptBusyWithAShortQueue() {
        play(2000, 2);

        assertThat(ages).hasSizeGreaterThan(900).allMatch(age -> age <= millis(500));
    }

    @Test
    void aRecordTooShortForItsHeaderIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> receiver.receive(new byte[6], 0, unused -> {}));
    }

    /** Sends every 10 ms. The line passes one record in every {@code slowness} turns, or all at once if that is 1. */
    private void play(int turns, int slowness) {
        for (int turn = 1; turn <= turns; turn++) {
            now += millis(10);
            sender.send(ByteBuffer.allocate(Long.BYTES).putLong(now).array(), Long.BYTES, now);
            for (boolean may = turn % slowness == 0; may && !wire.isEmpty(); may = slowness == 1) {
                receiver.receive(
                        wire.remove(),
                        now + OFFSET,
                        datagram -> ages.add(now - ByteBuffer.wrap(datagram).getLong()));
            }
        }
    }
}
