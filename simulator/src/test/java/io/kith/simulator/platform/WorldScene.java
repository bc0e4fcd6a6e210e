package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;

import com.google.protobuf.ByteString;
import io.kith.agent.Delivery;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.fuzz.Scene;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** A world for fuzzing, whose players stream, gossip and send each other messages. */
public final class WorldScene implements Scene {
    private final Playground world;
    private final boolean twoGateways;
    private final List<Host> gateways = new ArrayList<>();

    private WorldScene(Suite suite, boolean twoGateways) {
        this.world = new Playground(Sharing.SHARING_ANYONE, suite, 0, 1);
        this.twoGateways = twoGateways;
        gateways.add(world.platform.gatewayHost());
        if (twoGateways) {
            VirtualGateway second =
                    new VirtualGateway(world.network, suite, new SplittableRandom(2), world, gateway -> {});
            second.connect(world.platform.tracker());
            gateways.add(second.host());
        }
    }

    /** One source needs a relay, and one player shares its address with nobody. */
    public static Scene withRelay(Suite suite) {
        return new WorldScene(suite, false);
    }

    /** Nobody shares an address, so all goes by the gateways and their trunk. */
    public static Scene withTwoGateways(Suite suite) {
        return new WorldScene(suite, true);
    }

    @Override
    public void open() {
        world.advance(millis(10));
        Sharing sharing = twoGateways ? Sharing.SHARING_NOBODY : Sharing.SHARING_ANYONE;
        Gamer source = join("source", 256, 0, sharing).streaming();
        Gamer listener = join("listener", 10_000, 100, sharing);
        Gamer shy = join("shy", 10_000, 0, Sharing.SHARING_NOBODY).streaming(Playground.VOICE, 20);
        if (!twoGateways) {
            join("relay", 10_000, 2000, sharing);
            join("another listener", 10_000, 0, sharing);
        }
        world.advance(millis(200));
        if (!twoGateways) {
            cry(listener);
        }
        world.advance(millis(400));
        network().clock().after(millis(50), () -> {
            for (Delivery delivery : Delivery.values()) {
                write(listener, source, delivery);
                write(shy, listener, delivery);
            }
        });
        if (!twoGateways) {
            network().clock().after(millis(300), () -> world.gamers.forEach(this::cry));
        }
    }

    @Override
    public Network network() {
        return world.network;
    }

    @Override
    public List<Host> players() {
        return world.gamers.stream().map(gamer -> gamer.peer.host()).toList();
    }

    @Override
    public List<Host> gateways() {
        return gateways;
    }

    /** The line is wider than the agent is told, so that it has room for a script's datagrams. */
    private Gamer join(String name, int uplinkKbps, int lendKbps, Sharing sharing) {
        return world.join(name, network().addHost(0, Host.UNLIMITED), uplinkKbps, lendKbps, sharing)
                .at(0);
    }

    private void cry(Gamer crier) {
        crier.peer.session().broadcast(new byte[8], world.now());
        crier.peer.advance();
    }

    private void write(Gamer from, Gamer to, Delivery delivery) {
        from.agent()
                .send(
                        to.name,
                        world.platform.world().channels().get(Playground.STATE),
                        ByteString.copyFromUtf8("hello"),
                        delivery,
                        new CompletableFuture<>(),
                        world.now());
        from.peer.advance();
    }
}
