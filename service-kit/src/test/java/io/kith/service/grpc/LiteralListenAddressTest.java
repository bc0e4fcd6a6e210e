package io.kith.service.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kith.sample.SampleApplication;
import io.kith.service.Service;
import io.kith.service.testing.TestService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.grpc.internal.GrpcUtils;

class LiteralListenAddressTest {
    @Test
    void aServiceOnTheIpv6LoopbackListensThereOnItsOwnPort() throws IOException {
        // Checked first, so that nothing listens if Spring would not understand the address.
        for (String literal : List.of("::", "::1", "2001:db8::1", "0.0.0.0", "127.0.0.1")) {
            InetAddress given = InetAddress.getByName(literal);
            String joined = LiteralListenAddress.namedByItsLiteral(given).getHostName() + ":7";
            assertThat(GrpcUtils.getPort(joined)).isEqualTo(7);
            assertThat(InetAddress.getByName(GrpcUtils.getHostName(joined))).isEqualTo(given);
        }
        InetAddress loopback = InetAddress.getAllByName("::1")[0];
        assumeTrue(NetworkInterface.getByInetAddress(loopback) != null, "This machine has no IPv6");

        try (TestService service = TestService.start(
                        Service.of("sample", SampleApplication.class, Service.Part.GRPC_SERVER),
                        Map.of("server.address", "::1"));
                Socket socket = new Socket(loopback, service.running().grpcPort())) {
            assertThat(socket.getPort()).isNotEqualTo(GrpcUtils.DEFAULT_PORT);
        }
    }
}
