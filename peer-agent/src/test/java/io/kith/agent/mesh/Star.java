package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.link.Connection;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;

/** One uplink and its receivers, on a network with no delay: a frame arrives at the moment that it leaves. */
final class Star implements Connection.Listener {
    private static final ByteString SALT = ByteString.copyFromUtf8("salt");

    final Uplink uplink;
    final List<Arrival> arrivals = new ArrayList<>();
    final List<Drop> drops = new ArrayList<>();
    final List<Integer> updatesBeforeEachControl = new ArrayList<>();
    int datagrams;
    int posts;
    long now;

    private final Pacer pacer;
    private final List<Contact> contacts = new ArrayList<>();
    private final List<Connection> receivers = new ArrayList<>();
    private final Queue<Runnable> inFlight = new ArrayDeque<>();

    record Arrival(SealedUpdate update, long at) {}

    Star(int uplinkBytesPerSecond, int count) {
        SplittableRandom random = new SplittableRandom(1);
        pacer = new Pacer(this::transmit, uplinkBytesPerSecond);
        Station centre = new Station(new StandardSuite(), random, pacer, drops::add);
        uplink = new Mesh(centre, pacer).uplink();
        for (int i = 0; i < count; i++) {
            int index = i;
            DatagramSink back = (to, datagram, length, load) -> {
                byte[] copy = Arrays.copyOf(datagram, length);
                inFlight.add(() -> contact(index).connection.receive(copy, length, address(index), now, this));
            };
            Station station = new Station(new StandardSuite(), random, back, drops::add);
            receivers.add(new Connection(station, centre.publicKey(), SALT));
            contacts.add(
                    new Contact(Introduction.getDefaultInstance(), new Connection(centre, station.publicKey(), SALT)));
            contact(i).connection.path().offer(List.of(address(i)), now);
            uplink.watch(contact(i));
        }
        advance(seconds(1));
        datagrams = 0;
    }

    Contact contact(int index) {
        return contacts.get(index);
    }

    /** Flushes now, and then only when the uplink asks. */
    void advance(long nanos) {
        long end = now + nanos;
        for (long next = now; next <= end; next = uplink.dueAt()) {
            now = Math.max(now, next);
            pacer.setTime(now);
            uplink.flush(now);
            while (!inFlight.isEmpty()) {
                inFlight.remove().run();
            }
        }
        now = end;
    }

    @Override
    public void onFrame(Frame frame, long at) {
        arrivals.add(new Arrival(((Frame.Carrier) frame).update(), at));
    }

    @Override
    public void onControl(Control control, long at) {
        updatesBeforeEachControl.add(arrivals.size());
    }

    @Override
    public void onPost(Frame.Post post, long at) {
        posts++;
    }

    private void transmit(InetSocketAddress to, byte[] datagram, int length, DatagramSink.Load unused) {
        byte[] copy = Arrays.copyOf(datagram, length);
        datagrams++;
        inFlight.add(() -> receivers.get(to.getPort() - 1000).receive(copy, length, address(-1), now, this));
    }

    private static InetSocketAddress address(int index) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 1000 + index);
    }
}
