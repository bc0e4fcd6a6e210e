package io.kith.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Endpoint;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointsTest {
    @ParameterizedTest
    @CsvSource({"'',80", "c0,80", "c000020100,80", "c0000201,65536", "c0000201,-1"})
    void aListLosesOnlyTheEntryThatIsNoAddress(String ip, int port) {
        assertThat(Endpoints.addresses(List.of(endpoint(ip, port), endpoint("c0000202", 65_535))))
                .containsExactly(new InetSocketAddress("192.0.2.2", 65_535));
    }

    private static Endpoint endpoint(String ip, int port) {
        return Endpoint.newBuilder().setIp(ByteString.fromHex(ip)).setPort(port).build();
    }
}
