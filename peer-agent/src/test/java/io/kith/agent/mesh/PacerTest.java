package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.wire.DatagramSink;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PacerTest {
    private static final InetSocketAddress TO = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

    @Property(tries = 30, seed = "1")
    void aGreedySenderGetsMostOfTheLineAndNoSecondHoldsMoreThanIt(
            @ForAll @IntRange(min = 32_000, max = 800_000) int line, @ForAll long seed) {
        Random random = new Random(seed);
        int[] sentInMilli = new int[3000];
        int[] milli = {0};
        Pacer pacer = new Pacer((to, datagram, length, load) -> sentInMilli[milli[0]] += length + 28, line);

        for (; milli[0] < sentInMilli.length; milli[0]++) {
            pacer.setTime(millis(milli[0]));
            while (pacer.isOpen()) {
                pacer.send(TO, new byte[0], random.nextInt(29, 1201), DatagramSink.Load.CONTROL);
            }
            while (random.nextInt(4) == 0 && pacer.hasRoom()) {
                pacer.send(TO, new byte[0], 48, DatagramSink.Load.CONTROL);
            }
        }

        int busiest = IntStream.rangeClosed(0, 2000)
                .map(from -> Arrays.stream(sentInMilli, from, from + 1000).sum())
                .max()
                .orElseThrow();
        assertThat(busiest).isBetween(line * 9 / 10, line);
        assertThat(pacer.peakBytesPerSecond()).isBetween(line * 9L / 10, (long) busiest);
    }
}
