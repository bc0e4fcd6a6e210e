package io.kith.simulator.rooms;

import static io.kith.protocol.time.Nanos.millis;

import com.google.protobuf.ByteString;
import io.kith.agent.Invite;
import io.kith.agent.RoomRules;
import io.kith.gateway.rooms.Quota;
import io.kith.protocol.crypto.Suite;
import io.kith.simulator.fuzz.Scene;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A room for fuzzing, with a gateway. Its last player begins to knock as the scene opens. */
public final class RoomScene implements Scene {
    private final Venue venue;
    private final int size;
    private final Host gatewayHost;
    private final List<VirtualMember> members = new ArrayList<>();
    private Invite invite;

    private RoomScene(Suite suite, int size) {
        this.venue = new Venue(1, 0, 10, suite);
        this.size = size;
        this.gatewayHost = venue.addHost(Host.UNLIMITED);
    }

    public static Scene ofTwo(Suite suite) {
        return new RoomScene(suite, 2);
    }

    /** Its members play, save, expel a cheat, kick and leave. */
    public static Scene withPanel(Suite suite) {
        return new RoomScene(suite, 5);
    }

    @Override
    public void open() {
        Party.gateway(venue, gatewayHost, new Quota(2, 100_000));
        RoomRules rules = RoomRules.defaults()
                .withCheckedKinds(List.of("trade"))
                .withKicks(true)
                .withGateway(gatewayHost.address(), Party.ADMISSION_KEY);
        VirtualMember host = add().found(rules, Map.of("level", "1"));
        venue.run(millis(100));
        invite = host.session().invite();
        while (members.size() < size - 1) {
            add().join(invite, Map.of());
        }
        venue.run(size > 2 ? millis(500) : 0);
        VirtualMember late = add();
        venue.clock.after(millis(10), () -> late.join(invite, Map.of("level", "2")));
        if (size > 2) {
            play();
        }
    }

    @Override
    public Network network() {
        return venue.network;
    }

    @Override
    public List<Host> players() {
        return members.stream().map(member -> member.host).toList();
    }

    @Override
    public List<Host> gateways() {
        return List.of(gatewayHost);
    }

    @Override
    public long room() {
        return invite.body().getRoom();
    }

    @Override
    public List<ByteString> postcardKeys() {
        return List.of(invite.body().getSecret(), invite.body().getPass());
    }

    private void play() {
        at(
                20,
                0,
                host -> host.act((session, now) ->
                        session.saveSnapshot(ByteString.copyFromUtf8("a state"), new CompletableFuture<>(), now)));
        at(20, 0, host -> host.interact("trade", new byte[] {1}));
        at(20, 1, member -> member.interact("wave", new byte[] {1}));
        at(20, 1, member -> member.publish(new byte[20]));
        at(40, 1, member -> member.act((session, now) -> session.broadcast(new byte[8], now)));
        at(40, 2, member -> member.act((session, now) -> session.setAttributes(Map.of("level", "3"), now)));
        at(200, 1, member -> member.publish(new byte[20]));
        at(450, 3, cheat -> cheat.interact("trade", new byte[0]));
        at(
                700,
                0,
                host -> host.act(
                        (session, now) -> session.kick(members.get(2).player, new CompletableFuture<>(), now)));
        at(900, 0, VirtualMember::leave);
    }

    private void at(int millis, int who, Consumer<VirtualMember> action) {
        venue.clock.after(millis(millis), () -> {
            if (members.get(who).isPlaying()) {
                action.accept(members.get(who));
            }
        });
    }

    private VirtualMember add() {
        byte[] seed = new byte[Suite.PUBLIC_KEY_BYTES];
        venue.random.nextBytes(seed);
        VirtualMember member = new VirtualMember(venue, "player " + members.size(), 20_000, venue.suite.signer(seed));
        member.findsFair = interaction -> interaction.outcome().length > 0;
        members.add(member);
        return member;
    }
}
