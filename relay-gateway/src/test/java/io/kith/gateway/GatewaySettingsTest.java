package io.kith.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Registration;
import io.kith.service.settings.SettingException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GatewaySettingsTest {
    private static final InetSocketAddress BOUND = new InetSocketAddress(InetAddress.getLoopbackAddress(), 7000);

    @ParameterizedTest
    @CsvSource({
        "127.0.0.2, 127.0.0.2, 7000",
        "127.0.0.2:31000, 127.0.0.2, 31000",
        "::1, ::1, 7000",
        "[::1]:31000, ::1, 31000"
    })
    void aPublicAddressTakesTheBoundPortUnlessItHasItsOwn(String given, String ip, int port) {
        assertThat(settings("0.0.0.0", given).advertised(BOUND)).containsExactly(new InetSocketAddress(ip, port));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "127.0.0.1:0", "127.0.0.1:70000", "127.0.0.1:x", "127.0.0.1/8"})
    void aMalformedPublicAddressIsNamed(String given) {
        assertThatThrownBy(() -> settings("127.0.0.1", given).advertised(BOUND))
                .isInstanceOf(SettingException.class)
                .hasMessage("'" + given + "' is not host:port");
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.2, 7000, '', 127.0.0.2:7000",
        "127.0.0.2:31000, 7000, '', 127.0.0.2:31000",
        "127.0.0.2:31000, 443, '', 127.0.0.2:443",
        "::1, 7000, '', [::1]:7000",
        "localhost:31000, 7000, localhost:31000, localhost:31000"
    })
    void theNameAndTheTlsAddressFollowThePublicAddress(String given, int tlsPort, String name, String tls) {
        Registration reach = settings("0.0.0.0", given).reach(BOUND, tlsPort, ByteString.EMPTY);

        assertThat(reach.getHost()).isEqualTo(name);
        assertThat(reach.getTls().getTarget()).isEqualTo(tls);
    }

    @Test
    void listeningEverywhereNeedsAPublicAddress() {
        assertThatThrownBy(() -> settings("0.0.0.0"))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("kith.gateway.public-addresses");
    }

    private static GatewaySettings.Own settings(String listen, String... publicAddresses) {
        InetAddress address = new InetSocketAddress(listen, 0).getAddress();
        return new GatewaySettings.Own(
                address, 0, 0, List.of(publicAddresses), "", "", 1, Duration.ZERO, Duration.ZERO);
    }
}
