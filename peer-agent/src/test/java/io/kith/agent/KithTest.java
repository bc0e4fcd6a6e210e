package io.kith.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.ticket.Notary;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class KithTest {
    @Test
    void textThatIsNoTicketIsCalledMalformed() {
        assertThatThrownBy(() -> Kith.join("hello"))
                .isInstanceOfSatisfying(
                        JoinException.class, e -> assertThat(e.reason()).isEqualTo(JoinException.Reason.MALFORMED))
                .hasMessageContaining("malformed");
    }

    @Test
    void aTrackerThatNeverAnswersIsCalledUnreachableByItsAddress() throws IOException {
        try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String target = "127.0.0.1:" + mute.getLocalPort();
            String ticket = new Notary(List.of("k".repeat(32)))
                    .ticket(TicketClaims.newBuilder()
                            .setWorld("w")
                            .setPlayer("p")
                            .addTrackers(ServiceAddress.newBuilder().setTarget(target))
                            .build());

            assertThatThrownBy(() -> Kith.join(ticket, JoinOptions.defaults().withTimeout(Duration.ofMillis(200))))
                    .isInstanceOfSatisfying(
                            JoinException.class,
                            e -> assertThat(e.reason()).isEqualTo(JoinException.Reason.UNREACHABLE))
                    .hasMessageContaining(target)
                    .hasMessageNotContaining(ticket);
        }
    }

    @Test
    void optionsRefuseWhatCannotWorkAndLeaveTheOriginalAlone() {
        JoinOptions defaults = JoinOptions.defaults();

        assertThat(defaults.withUplinkKbps(9000).withLendKbps(0).uplinkKbps()).isEqualTo(9000);
        assertThat(defaults.uplinkKbps()).isZero();
        assertThatThrownBy(() -> defaults.withUplinkKbps(10)).hasMessageContaining("from 64");
        assertThatThrownBy(() -> defaults.withLendKbps(-1)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> defaults.withTimeout(Duration.ZERO)).isInstanceOf(IllegalArgumentException.class);
    }
}
