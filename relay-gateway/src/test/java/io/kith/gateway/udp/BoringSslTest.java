package io.kith.gateway.udp;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.crypto.Suite.DatagramCipher;
import io.kith.protocol.wire.Datagram;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BoringSslTest {
    private static final int HEADER = Datagram.HEADER_BYTES;

    private final Suite boring = BoringSsl.suite();
    private final Suite jdk = new StandardSuite();

    @Property(seed = "1", tries = 100)
    void playersWhoShareItGetTheJdksBytesWhateverWasForgedInBetween(@ForAll long seed) {
        Random random = new Random(seed);
        for (int player = 0; player < 5; player++) {
            byte[] key = new byte[Suite.KEY_BYTES];
            byte[] frames =
                    new byte[random.nextBoolean() ? random.nextInt(3) : random.nextInt(Datagram.MAX_FRAMES_BYTES + 1)];
            random.nextBytes(key);
            random.nextBytes(frames);
            DatagramCipher cipher = boring.datagramCipher(key);
            byte[] datagram = seal(cipher, player, frames);
            assertThat(datagram).isEqualTo(seal(jdk.datagramCipher(key), player, frames));

            byte[] opened = new byte[Datagram.MAX_FRAMES_BYTES];
            byte[] forged = datagram.clone();
            forged[random.nextInt(forged.length)] ^= 1;
            assertThat(cipher.open(player, forged, forged.length, HEADER, opened))
                    .isFalse();
            assertThat(cipher.open(player, datagram, datagram.length, HEADER, opened))
                    .isTrue();
            assertThat(Arrays.copyOf(opened, frames.length)).isEqualTo(frames);
        }
    }

    @Example
    void aMachineThatCannotLoadItSealsTheSameBytes() {
        Suite without = BoringSsl.suite(() -> {
            throw new UnsatisfiedLinkError("no library for this processor");
        });
        byte[] key = new byte[Suite.KEY_BYTES];
        byte[] frames = {1, 2, 3};

        assertThat(seal(without.datagramCipher(key), 9, frames)).isEqualTo(seal(boring.datagramCipher(key), 9, frames));
    }

    private static byte[] seal(DatagramCipher cipher, long sequence, byte[] frames) {
        byte[] datagram = new byte[frames.length + Datagram.OVERHEAD_BYTES];
        Datagram.writeHeader(datagram, 7, sequence);
        cipher.seal(sequence, frames, frames.length, datagram, HEADER);
        return datagram;
    }
}
