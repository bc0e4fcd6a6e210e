package io.kith.tracker.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.Admitted;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewayStatus;
import io.kith.protocol.rpc.Located;
import io.kith.protocol.rpc.Placement;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.Rights;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.rpc.WorldRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Admits whom it is told to, and finds each of them at an address made of its member number. */
final class FakeGateway implements GatewayLink {
    final Map<Integer, ByteString> salts = new LinkedHashMap<>();
    final Map<String, WorldRules> rules = new HashMap<>();
    final Map<Integer, Rights> rights = new HashMap<>();
    final Registration.Builder registration;
    final Map<Integer, List<ByteString>> placements = new HashMap<>();
    final Set<ByteString> peers = new HashSet<>();
    final GatewayStatus.Builder status = GatewayStatus.newBuilder();
    int capacity = 1000;
    boolean locates = true;
    boolean refuses;
    boolean silent;
    boolean nowhereToMove;

    private final Scene scene;
    private final List<ToGateway> inbox = new ArrayList<>();

    FakeGateway(Scene scene) {
        this.scene = scene;
        registration =
                Registration.newBuilder().setPublicKey(scene.bytes(32)).addAddresses(address(scene.gateways.size()));
        register();
    }

    static Endpoint address(int member) {
        return Endpoint.newBuilder()
                .setIp(ByteString.copyFrom(new byte[] {127, 0, 0, 1}))
                .setPort(member & 0xffff)
                .build();
    }

    void register() {
        inbox.clear();
        rules.clear();
        say(report().setRegistration(registration));
    }

    ByteString key() {
        return registration.getPublicKey();
    }

    void crash() {
        silent = true;
        scene.core.gatewayDisconnected(this, scene.now);
    }

    private FromGateway.Builder report() {
        return FromGateway.newBuilder().setStatus(status.setRoom(capacity - salts.size()));
    }

    void say(FromGateway.Builder message) {
        scene.core.fromGateway(this, message.build(), scene.now);
    }

    @Override
    public void send(ToGateway message) {
        inbox.add(message);
    }

    void answer() {
        if (silent) {
            return;
        }
        List<ToGateway> messages = List.copyOf(inbox);
        inbox.clear();
        for (ToGateway message : messages) {
            message.getClosedWorldsList().forEach(world -> {
                rules.remove(world);
                salts.clear();
            });
            message.getWorldsList().forEach(world -> rules.put(world.getWorld(), world));
            message.getPeersList().forEach(peer -> peers.add(peer.getPublicKey()));
            for (Placement placement : message.getPlacementsList()) {
                assertThat(placement.getGatewaysList()).allMatch(key -> key.equals(key()) || peers.contains(key));
                placements.put(placement.getSeat().getMember(), placement.getGatewaysList());
            }
            nowhereToMove |= message.getNowhereToMove();
            message.getReleasesList().forEach(seat -> salts.remove(seat.getMember()));
            message.getAdmitsList().forEach(this::admit);
            message.getRightsList().forEach(seat -> rights.put(seat.getSeat().getMember(), seat.getRights()));
        }
        say(report());
    }

    private void admit(Admit admit) {
        assertThat(rules).containsKey(admit.getSeat().getWorld());
        if (refuses) {
            say(FromGateway.newBuilder().addRefused(admit.getSeat()));
            return;
        }
        int member = admit.getSeat().getMember();
        rights.remove(member);
        if (!admit.getHeldSalt().equals(salts.get(member))) {
            salts.put(member, scene.bytes(16));
        }
        FromGateway.Builder answer = FromGateway.newBuilder()
                .addAdmitted(Admitted.newBuilder().setSeat(admit.getSeat()).setSalt(salts.get(member)));
        if (locates) {
            answer.addLocated(Located.newBuilder().setSeat(admit.getSeat()).setAddress(address(member)));
        }
        say(answer);
    }
}
