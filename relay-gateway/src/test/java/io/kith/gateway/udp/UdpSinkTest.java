package io.kith.gateway.udp;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.wire.DatagramSink;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.SegmentedDatagramPacket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;

/** A datagram here is a word, whose first letter is the port that it goes to. */
class UdpSinkTest {
    @Example
    void datagramsOfOneSizeForOneAddressShareASend() {
        assertThat(new Kernel(true).take(true, List.of("a11", "a22", "a3", "a4", "a555", "b666", "a777")))
                .containsExactly(
                        List.of("a11", "a22", "a3"), List.of("a4"), List.of("a555"), List.of("b666"), List.of("a777"));
    }

    @Example
    void withoutSegmentationEachGoesAlone() {
        assertThat(new Kernel(true).take(false, List.of("a1", "a2"))).containsExactly(List.of("a1"), List.of("a2"));
    }

    @Example
    void aTrainThatTheKernelRefusesIsSentSingly() {
        assertThat(new Kernel(false).take(true, List.of("a11", "a22", "a3")))
                .containsExactly(List.of("a11"), List.of("a22"), List.of("a3"));
    }

    @Example
    void datagramsThatWaitForAFullSocketAreNotOverwritten() {
        EmbeddedChannel full = new EmbeddedChannel();
        UdpSink sink = new UdpSink(full, false, () -> {});
        for (int i = 0; i < 200; i++) {
            byte[] datagram = ByteBuffer.allocate(1200).putInt(i).array();
            sink.send(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), 1),
                    datagram,
                    1200,
                    DatagramSink.Load.CONTROL);
            sink.flush();
        }

        assertThat(full.outboundMessages())
                .map(packet -> ((DatagramPacket) packet).content().getInt(0))
                .isEqualTo(IntStream.range(0, 200).boxed().toList());
        full.finishAndReleaseAll();
    }

    @Property(tries = 100, seed = "1")
    void everyDatagramLeavesWholeAndInOrder(
            @ForAll List<@StringLength(min = 1, max = 3) @CharRange(from = 'a', to = 'b') String> words) {
        assertThat(new Kernel(true).take(true, words).stream().flatMap(List::stream))
                .containsExactlyElementsOf(words);
    }

    /** Cuts a send up as Linux does. */
    private static final class Kernel extends ChannelOutboundHandlerAdapter {
        private final List<List<String>> sends = new ArrayList<>();
        private final List<ByteBuf> buffers = new ArrayList<>();
        private final boolean takesTrains;

        Kernel(boolean takesTrains) {
            this.takesTrains = takesTrains;
        }

        List<List<String>> take(boolean segmenting, List<String> words) {
            EmbeddedChannel channel = new EmbeddedChannel(this);
            UdpSink sink = new UdpSink(channel, segmenting, () -> {});
            for (String word : words) {
                sink.send(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), word.charAt(0)),
                        word.getBytes(StandardCharsets.US_ASCII),
                        word.length(),
                        DatagramSink.Load.CONTROL);
            }
            sink.flush();
            channel.finishAndReleaseAll();
            assertThat(buffers).allMatch(buffer -> buffer.refCnt() == 0);
            return sends;
        }

        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
            DatagramPacket packet = (DatagramPacket) message;
            String all = packet.content().toString(StandardCharsets.US_ASCII);
            buffers.add(packet.content());
            packet.release();
            if (packet instanceof SegmentedDatagramPacket && !takesTrains) {
                promise.tryFailure(new IOException("Message too long"));
                return;
            }
            int each = packet instanceof SegmentedDatagramPacket train ? train.segmentSize() : all.length();
            List<String> words = List.of(all.split("(?<=\\G.{" + each + "})"));
            assertThat(words)
                    .allMatch(word -> word.charAt(0) == packet.recipient().getPort());
            sends.add(words);
            promise.trySuccess();
        }
    }
}
