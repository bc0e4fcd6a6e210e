package io.kith.gateway.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import io.kith.protocol.tls.PinnedKeys;
import io.kith.protocol.wire.Drop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TlsPortTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final GatewayLoop loop = new GatewayLoop(ANY_PORT, 10);
    private final TlsPort port;
    private final List<Socket> sockets = new ArrayList<>();

    TlsPortTest() throws GeneralSecurityException, IOException {
        port = new TlsPort(loop, ANY_PORT, 10);
    }

    @AfterEach
    void close() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        port.close();
        loop.close();
    }

    @Test
    void aRecordIsAcknowledgedAndItsDatagramReachesTheGateway() throws GeneralSecurityException, IOException {
        SSLSocket socket = handshake(port.pin());
        socket.getOutputStream().write(HexFormat.of().parseHex("0007" + "01" + "00000000" + "cafe"));

        assertThat(socket.getInputStream().readNBytes(7)).startsWith(0, 5, 2);
        await().until(() -> drops(Drop.TOO_SHORT) == 1);
    }

    @Test
    void aPlayerWithAnotherPinRefusesTheGateway() {
        assertThatThrownBy(() -> handshake(ByteString.copyFrom(new byte[PinnedKeys.PIN_BYTES])))
                .isInstanceOf(SSLHandshakeException.class);
    }

    @Test
    void oneAddressGetsOnly64ConnectionsThatShowNoSeatAndLosesThemSoon() throws IOException {
        for (int i = 0; i < 65; i++) {
            connect();
        }

        await().until(() -> drops(Drop.RATE_LIMITED) == 1);
        // This returns at the end of the stream, and throws if the socket's timeout comes first.
        sockets.get(0).getInputStream().readAllBytes();
    }

    @Test
    void aStrangerGets128RecordsThrough() throws GeneralSecurityException, IOException {
        String record = "0007" + "00" + "00000000" + "cafe";
        handshake(port.pin()).getOutputStream().write(HexFormat.of().parseHex(record.repeat(129)));

        await().until(() -> drops(Drop.RATE_LIMITED) == 1);
        // On a slow machine, some are stale by the time that they are read.
        await().until(() -> drops(Drop.TOO_SHORT) + drops(Drop.BACKLOG) == 128);
    }

    @Test
    void anIpv6HostIsOneStrangerWhateverAddressOfItsNetworkItUses() throws IOException {
        assertThat(TlsPort.networkOf(InetAddress.getByName("2001:db8:0:1::1")))
                .isEqualTo(TlsPort.networkOf(InetAddress.getByName("2001:db8:0:1:ffff::2")))
                .isNotEqualTo(TlsPort.networkOf(InetAddress.getByName("2001:db8:0:2::1")));
    }

    private long drops(Drop reason) {
        return loop.ask(gateway -> gateway.counters().drops().get(reason));
    }

    private Socket connect() throws IOException {
        Socket socket = new Socket(port.address().getAddress(), port.address().getPort());
        socket.setSoTimeout(30_000);
        sockets.add(socket);
        return socket;
    }

    private SSLSocket handshake(ByteString pin) throws GeneralSecurityException, IOException {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, new TrustManager[] {new PinnedKeys(List.of(pin))}, null);
        SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(connect(), "localhost", 0, true);
        socket.startHandshake();
        return socket;
    }
}
