package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.gateway.fanout.Counters;
import io.kith.gateway.fanout.Gateway;
import io.kith.gateway.fanout.TrackerLine;
import io.kith.protocol.Endpoints;
import io.kith.protocol.Limits;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.link.AddressKind;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.tls.PinnedKeys;
import io.kith.protocol.tls.StreamEnd;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.DatagramSink;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Network;
import io.kith.simulator.network.Scheduler;
import io.kith.simulator.network.WakeUp;
import io.kith.tracker.core.GatewayLink;
import io.kith.tracker.core.TrackerCore;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The gateway on its host, with its stream to the tracker and its calls to the ledger, which sit beside it. */
final class VirtualGateway {
    private static final long LEDGER_EXCHANGE_NANOS = seconds(5);

    /** Only its size on the wire matters. */
    private static final ServiceAddress TLS_PORT = ServiceAddress.newBuilder()
            .setTarget("198.18.0.2:7083")
            .setTls(true)
            .addPins(ByteString.copyFrom(new byte[PinnedKeys.PIN_BYTES]))
            .build();

    private final Scheduler clock;
    private final Host host;
    private final Gateway gateway;
    private final WakeUp wakeUp;
    private final Map<InetSocketAddress, StreamEnd> streams = new HashMap<>();
    private long accepted;
    private String name = "";
    private @Nullable TrackerLine line;

    VirtualGateway(
            Network network, Suite suite, RandomGenerator random, Meter meter, Consumer<Gateway> ledgerExchange) {
        this.clock = network.clock();
        this.host = network.addHost(VirtualPlatform.SERVICES_SITE, Host.UNLIMITED);
        DatagramSink socket = (to, datagram, length, load) -> {
            meter.gatewayCopies(load.updates());
            meter.serverBytes(Datagram.bytesOnWire(to, length));
            meter.controlBytes(load.controlBytes(to, length));
            if (!AddressKind.isTls(to)) {
                host.send(to, datagram, length);
            } else if (streams.containsKey(to)) {
                streams.get(to).send(datagram, length, clock.now());
            }
        };
        this.gateway = new Gateway(suite, random, socket, Limits.WORLD_PLAYERS);
        this.wakeUp = new WakeUp(clock, this::advance);
        host.onDatagram(this::receive);
        clock.every(LEDGER_EXCHANGE_NANOS, () -> {
            ledgerExchange.accept(gateway);
            return true;
        });
        wakeUp.by(clock.now());
    }

    Counters counters() {
        return gateway.counters();
    }

    Host host() {
        return host;
    }

    void setName(String hostAndPort) {
        name = hostAndPort;
    }

    void receive(InetSocketAddress from, byte[] datagram) {
        gateway.receive(datagram, datagram.length, from, clock.now());
        wakeUp.by(gateway.nextDueAt());
    }

    /** Takes a TLS connection, and returns the address that stands for it. */
    InetSocketAddress accept(StreamEnd stream) {
        InetSocketAddress standIn = AddressKind.tls(accepted++);
        streams.put(standIn, stream);
        return standIn;
    }

    void hangUp(InetSocketAddress standIn) {
        streams.remove(standIn);
    }

    /** Opens a stream to a tracker, in place of any earlier one. */
    void connect(TrackerCore tracker) {
        if (line != null) {
            line.close();
        }
        class Stream implements GatewayLink {
            final TrackerLine toGateway = gateway.connect(
                    Registration.newBuilder()
                            .addAllAddresses(
                                    host.addresses().stream().map(Endpoints::of).toList())
                            .setHost(name)
                            .setTls(TLS_PORT)
                            .build(),
                    message -> clock.after(0, () -> tracker.fromGateway(this, message, clock.now())));

            @Override
            public void send(ToGateway message) {
                clock.after(0, () -> {
                    toGateway.receive(message, clock.now());
                    wakeUp.by(gateway.nextDueAt());
                });
            }
        }
        line = new Stream().toGateway;
    }

    private void advance() {
        gateway.advance(clock.now());
        wakeUp.by(gateway.nextDueAt());
    }
}
