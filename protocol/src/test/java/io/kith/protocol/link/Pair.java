package io.kith.protocol.link;

import static io.kith.protocol.time.Nanos.millis;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.Vectors;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Alice and Bob of the test vectors, joined by a virtual network that the test can make unkind. */
final class Pair {
    static final long HOP = millis(20);

    final End alice = new End("alice", "bob", 1);
    final End bob = new End("bob", "alice", 2);

    /** For each datagram, how long each of its copies takes. None is a loss. */
    Function<Sent, List<Long>> delays = sent -> List.of(HOP);

    long now;

    private final TreeMap<Long, List<Sent>> inFlight = new TreeMap<>();

    record Sent(long at, InetSocketAddress from, InetSocketAddress to, ByteString bytes) {}

    final class End implements Connection.Listener {
        final List<Sent> sent = new ArrayList<>();
        final List<Frame> frames = new ArrayList<>();
        final List<Control> messages = new ArrayList<>();
        final List<ByteString> gameMessages = new ArrayList<>();
        final List<Drop> drops = new ArrayList<>();
        final Connection connection;
        InetSocketAddress address;

        private End(String name, String other, int port) {
            address = address(port);
            Station station = new Station(new StandardSuite(), Vectors.keyOf(name), this::transmit, drops::add);
            connection = new Connection(station, Vectors.string(other + ".public"), Vectors.string("salt"));
        }

        boolean send(Frame... toSend) {
            return connection.send(new ArrayDeque<>(List.of(toSend)), now);
        }

        boolean receive(ByteString datagram, InetSocketAddress from) {
            return connection.receive(datagram.toByteArray(), datagram.size(), from, now, this);
        }

        ByteString lastSent() {
            return sent.get(sent.size() - 1).bytes;
        }

        List<Sent> sentTo(InetSocketAddress to) {
            return sent.stream().filter(each -> each.to.equals(to)).toList();
        }

        @Override
        public void onFrame(Frame frame, long at) {
            frames.add(frame);
        }

        @Override
        public void onControl(Control control, long at) {
            messages.add(control);
        }

        @Override
        public void onMessage(int lane, ByteString message, long at) {
            gameMessages.add(message);
        }

        private void transmit(InetSocketAddress to, byte[] datagram, int length, DatagramSink.Load unused) {
            Sent each = new Sent(now, address, to, ByteString.copyFrom(datagram, 0, length));
            sent.add(each);
            delays.apply(each)
                    .forEach(delay -> inFlight.computeIfAbsent(now + delay, at -> new ArrayList<>())
                            .add(each));
        }

        private long dueAt() {
            boolean canSend = connection.path().address() != null;
            return Math.min(
                    connection.probeDueAt(),
                    canSend
                            ? Math.min(
                                    connection.lanes().dueAt(),
                                    connection.lanes().bulkDueAt())
                            : Nanos.NEVER);
        }

        private void run() {
            if (connection.probeDueAt() <= now) {
                connection.probe(now);
            }
            if (connection.lanes().dueAt() <= now) {
                send();
            }
            if (connection.lanes().bulkDueAt() <= now) {
                connection.sendBulk(now);
            }
        }
    }

    static InetSocketAddress address(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    /** A pair whose ends have answered each other. Only Alice was told an address. */
    static Pair connected() {
        Pair pair = new Pair();
        pair.alice.connection.path().offer(List.of(pair.bob.address), 0);
        pair.advance(4 * HOP);
        return pair;
    }

    /** Runs each end only when it asks to, so a deadline that is not announced is missed. */
    void advance(long nanos) {
        long end = now + nanos;
        int turnsAtOneInstant = 0;
        for (long next = nextEventAt(); next <= end; next = nextEventAt()) {
            turnsAtOneInstant = next > now ? 0 : turnsAtOneInstant + 1;
            assertThat(turnsAtOneInstant).as("turns with no progress").isLessThan(1000);
            now = Math.max(now, next);
            for (Sent sent : Objects.requireNonNullElse(inFlight.remove(now), List.<Sent>of())) {
                Stream.of(alice, bob)
                        .filter(to -> to.address.equals(sent.to))
                        .forEach(to -> to.receive(sent.bytes, sent.from));
            }
            alice.run();
            bob.run();
        }
        now = end;
    }

    private long nextEventAt() {
        return Math.min(inFlight.isEmpty() ? Nanos.NEVER : inFlight.firstKey(), Math.min(alice.dueAt(), bob.dueAt()));
    }
}
