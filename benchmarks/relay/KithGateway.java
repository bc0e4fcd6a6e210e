package relay;

import io.kith.gateway.GatewayApplication;
import io.kith.protocol.Endpoints;
import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.Admitted;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.rpc.WorldRules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import measure.Deployment;
import measure.Server;

/** The gateway service with its default settings, serving one world whose channel has the tracker's defaults. */
final class KithGateway implements Relay {
    private static final WorldRules RULES = WorldRules.newBuilder()
            .setWorld("crowd")
            .setEpoch(1)
            .addChannels(ChannelSpec.newBuilder().setMaxBytesPerSecond(64_000).setHoldMicros(4000))
            .build();

    private final Load load;
    private final Services services = new Services();
    private final Server server;
    private final Registration registration;
    private final List<Seated> players = new ArrayList<>();
    private int admitted;

    KithGateway(Load load) throws IOException {
        this.load = load;
        server = Server.startService(
                GatewayApplication.SERVICE,
                Server.Cores.OWN,
                Map.of(
                        "kith.signing-keys",
                        UUID.randomUUID().toString(),
                        "kith.api-keys",
                        UUID.randomUUID().toString(),
                        "server.port",
                        0,
                        "kith.gateway.port",
                        0,
                        "kith.tracker.target",
                        services.target(),
                        "kith.ledger.target",
                        services.target()),
                Deployment.CONTAINER);
        load.await(this, () -> !services.reports.isEmpty());
        registration = services.reports.remove().getRegistration();
        services.tell(ToGateway.newBuilder().addWorlds(RULES));
    }

    @Override
    public String name() {
        return "kith";
    }

    @Override
    public Server server() {
        return server;
    }

    @Override
    public void arrange(Traffic traffic, int count) {
        ToGateway.Builder admits = ToGateway.newBuilder();
        while (players.size() < count) {
            Seated player = new Seated(load, Endpoints.address(registration.getAddresses(0)));
            admits.addAdmits(Admit.newBuilder()
                    .setSeat(Seat.newBuilder().setWorld(RULES.getWorld()).setMember(players.size()))
                    .setPlayer("player-" + players.size())
                    .setPublicKey(player.publicKey()));
            players.add(player);
        }
        services.tell(admits);
        load.await(this, this::areAllAdmitted);
        for (int source = 0; source < count; source++) {
            players.get(source).route(traffic.receiversOf(source, count));
        }
        load.await(this, () -> players.stream().filter(Seated::settle).count() == players.size());
    }

    @Override
    public void publish(int source, byte[] payload) {
        players.get(source).publish(payload);
    }

    private boolean areAllAdmitted() {
        for (FromGateway report = services.reports.poll(); report != null; report = services.reports.poll()) {
            if (report.getRefusedCount() + report.getLostCount() > 0) {
                throw new IllegalStateException("The gateway has refused or lost a seat");
            }
            for (Admitted seat : report.getAdmittedList()) {
                players.get(seat.getSeat().getMember()).meet(registration.getPublicKey(), seat.getSalt());
                admitted++;
            }
        }
        return admitted == players.size();
    }
}
