package io.kith.cli.doctor;

import com.google.common.net.HostAndPort;
import io.kith.agent.AddressSharing;
import io.kith.agent.JoinException;
import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import io.kith.agent.Transport;
import io.kith.agent.driver.Vantage;
import io.kith.protocol.rpc.ServiceAddress;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Joins with a real agent, and reports each finding as it is made. The player never steps into the world. */
final class Examination {
    private static final Duration GATEWAY_PATIENCE = Duration.ofSeconds(10);

    /** TLS may merely have been the first to answer. */
    private static final Duration UDP_PATIENCE = Duration.ofSeconds(4);

    private static final Duration UPLINK_PATIENCE = Duration.ofSeconds(20);
    private static final int CONNECT_MILLIS = 3000;
    private static final int TIMINGS = 5;
    private static final int TIMING_MILLIS = 300;

    private final Consumer<Finding> report;

    Examination(Consumer<Finding> report) {
        this.report = report;
    }

    void run(String ticket, Duration timeout) throws InterruptedException {
        JoinOptions options =
                JoinOptions.defaults().withTimeout(timeout).withLendKbps(0).withAddressSharing(AddressSharing.NOBODY);
        try (Peer peer = Kith.join(ticket, options)) {
            report.accept(
                    Finding.ok("Tracker", "It admitted " + peer.player() + " to the world " + peer.world() + "."));
            examine(peer);
        } catch (JoinException refusal) {
            report.accept(Diagnosis.refusal(refusal));
        }
    }

    private void examine(Peer peer) throws InterruptedException {
        call("Ledger", look(peer).welcome().getLedger(), "lending earns this player nothing");
        call("Social graph", look(peer).welcome().getSocialGraph(), "friends are not helped first");
        if (await(GATEWAY_PATIENCE, () -> peer.transport() != Transport.NONE)) {
            await(
                    UDP_PATIENCE,
                    () -> peer.transport() == Transport.UDP
                            && !look(peer).observed().isEmpty());
            for (int timing = 0; timing < TIMINGS; timing++) {
                Vantage.retime(peer);
                Thread.sleep(TIMING_MILLIS);
            }
        }
        Transport transport = peer.transport();
        Vantage vantage = look(peer);
        report.accept(Diagnosis.gateway(transport, vantage.gatewayRoundTrip()));
        if (transport == Transport.UDP) {
            vantage.observed().stream()
                    .findFirst()
                    .ifPresent(seen -> report.accept(Diagnosis.nat(seen, vantage.interfaces())));
            await(UPLINK_PATIENCE, () -> peer.stats().uplink().measured());
            report.accept(Diagnosis.uplink(peer.stats().uplink()));
        }
    }

    private void call(String name, ServiceAddress service, String loss) {
        if (!service.getTarget().isEmpty()) {
            report.accept(Diagnosis.service(name, service.getTarget(), answers(service), loss));
        }
    }

    private static boolean answers(ServiceAddress service) {
        HostAndPort target = HostAndPort.fromString(service.getTarget());
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(target.getHost(), target.getPortOrDefault(443)), CONNECT_MILLIS);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static Vantage look(Peer peer) {
        return Vantage.of(peer)
                .orElseThrow(() -> new JoinException(
                        JoinException.Reason.REFUSED, "The player was ejected, or joined elsewhere, during the test"));
    }

    private static boolean await(Duration patience, BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!condition.getAsBoolean() && System.nanoTime() - deadline < 0) {
            Thread.sleep(100);
        }
        return condition.getAsBoolean();
    }
}
