package bounds;

import static io.kith.protocol.Limits.DATAGRAM_BYTES;
import static io.kith.protocol.Limits.UPDATE_BYTES;
import static io.kith.protocol.time.Nanos.millis;

import com.google.common.util.concurrent.Uninterruptibles;
import io.kith.agent.AddressSharing;
import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import io.kith.agent.RoomRules;
import io.kith.gateway.GatewayApplication;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import measure.Deployment;

/** The limits that a player can reach. */
public record Play(Deployment deployment, Refusals refusals) {
    private static final String WORLD = "play";
    private static final int ROOM_PLAYERS = 64;

    /** The gateway's metrics are up to a second old. */
    private static final long METRICS_NANOS = millis(1500);

    public void tryAll() throws IOException {
        deployment.rest.putWorld(WORLD, 10);
        try (Peer source = join("source");
                Peer receiver = join("receiver")) {
            Semaphore heard = new Semaphore(0);
            receiver.onUpdate(update -> heard.release());
            BooleanSupplier delivers = () -> {
                heard.drainPermits();
                return IntStream.range(0, 50)
                        .anyMatch(unused -> source.publish("state", new byte[UPDATE_BYTES])
                                && Uninterruptibles.tryAcquireUninterruptibly(heard, 100, TimeUnit.MILLISECONDS));
            };
            refusals.time(
                    "update",
                    "1024",
                    Refusals.thrownBy(() -> source.publish("state", new byte[UPDATE_BYTES + 1])),
                    delivers);
            sendLongDatagram();
            refusals.report().check("datagram", "carriesOn", delivers.getAsBoolean());
        }
        refusals.time(
                "roomCapacity",
                "64",
                Refusals.thrownBy(() -> RoomRules.defaults().withCapacity(ROOM_PLAYERS + 1)),
                () -> RoomRules.defaults().withCapacity(ROOM_PLAYERS).charter().getCapacity() == ROOM_PLAYERS);
    }

    /** All that it sends goes through the gateway. */
    private Peer join(String player) throws IOException {
        Peer peer = Kith.join(
                deployment.rest.backend().ticket(WORLD, player),
                JoinOptions.defaults().withUplinkKbps(1000).withAddressSharing(AddressSharing.NOBODY));
        peer.moveTo(0, 0);
        return peer;
    }

    /** It gets no answer, and is counted. */
    private void sendLongDatagram() throws IOException {
        try (DatagramChannel socket = DatagramChannel.open()) {
            socket.send(ByteBuffer.allocate(DATAGRAM_BYTES + 1), deployment.address(GatewayApplication.SERVICE));
        }
        LockSupport.parkNanos(METRICS_NANOS);
        long dropped = deployment.rest.metric(
                deployment.rest.endpoints().gateway(), "kith_datagrams_dropped_total", "reason=\"too_long\"");
        refusals.report().check("datagram", "refused", dropped == 1);
    }
}
