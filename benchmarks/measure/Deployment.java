package measure;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.grpc.ClientInterceptor;
import io.grpc.ManagedChannel;
import io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.MetadataUtils;
import io.kith.cli.platform.KeyKind;
import io.kith.cli.platform.Platform;
import io.kith.cli.platform.Reach;
import io.kith.cli.platform.Secrets;
import io.kith.cli.platform.Wiring;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.tls.PinnedKeys;
import io.kith.service.Service;
import io.kith.service.grpc.Authorization;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A durable PostgreSQL in a new folder, and services in processes of their own that serve TLS, as in containers. */
public final class Deployment {
    /** The Helm chart's limit on a service's memory. */
    public static final String CONTAINER = "-XX:MaxRAM=1g";

    public final Rest rest;
    public final Notary notary;
    public final Usage database;
    /** The one thread of all the load's gRPC. */
    public final EventLoop loop = new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory()).next();

    private final Wiring wiring;
    private final SslContext tls;

    /** PostgreSQL may use both cores, so call this before {@link Server#leaveTheirCore}. */
    public Deployment() throws IOException {
        Path folder = Files.createTempDirectory("kith-benchmark-");
        Platform platform = new Platform(folder);
        Cleanup.atExit(platform, folder);
        wiring = platform.prepare(0, Reach.publicAt("127.0.0.1", null, null), Map.of());
        ByteString pin = Rest.pinIn(folder);
        rest = new Rest(wiring.endpoints(), pin);
        notary = new Notary(Files.readAllLines(Secrets.in(folder).file(KeyKind.SIGNING)));
        database = Usage.ofPostgres(folder);
        tls = GrpcSslContexts.forClient()
                .trustManager(new PinnedKeys(List.of(pin)))
                .build();
    }

    /** Returns once it answers. {@code changed} settings win over those that tie the services together. */
    public Server start(Service service, Server.Cores cores, Map<String, Object> changed, String... options)
            throws IOException {
        Map<String, Object> settings = new HashMap<>(settings(service));
        settings.putAll(changed);
        Server server = Server.startService(service, cores, settings, options);
        server.await(() -> rest.isAlive(URI.create("https://127.0.0.1:" + settings.get("server.port"))));
        return server;
    }

    /** All four, by name, free to use both cores. */
    public Map<String, Server> startAll(String... options) throws IOException {
        Map<String, Server> servers = new LinkedHashMap<>();
        for (Service service : Lists.reverse(List.copyOf(wiring.settings().keySet()))) {
            servers.put(service.name(), start(service, Server.Cores.BOTH, Map.of(), options));
        }
        return servers;
    }

    /** Where agents call it. For the gateway, that is over UDP. */
    public InetSocketAddress address(Service service) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), (Integer)
                Objects.requireNonNull(settings(service).get("spring.grpc.server.port")));
    }

    /** A connection of its own, set up as an agent's is. */
    public ManagedChannel connect(Service service) {
        return NettyChannelBuilder.forAddress(address(service))
                .sslContext(tls)
                .eventLoopGroup(loop)
                .channelType(EpollSocketChannel.class)
                .directExecutor()
                .disableRetry()
                .flowControlWindow(NettyChannelBuilder.DEFAULT_FLOW_CONTROL_WINDOW)
                .build();
    }

    public <T> T onLoop(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, loop).join();
    }

    /** The token and the vouchers that a tracker would have given a player who has met these others. */
    public Caller caller(String player, List<String> others) {
        TokenClaims claims = TokenClaims.newBuilder()
                .setWorld("benchmark")
                .setPlayer(player)
                .setMember(player.hashCode())
                .setJoinedAtMillis(System.currentTimeMillis() - 600_000)
                .setExpiresAtMillis(System.currentTimeMillis() + 3_600_000)
                .addMaxBytesPerSecond(64_000)
                .build();
        Acquaintances.Builder named = Acquaintances.newBuilder();
        others.forEach(other -> named.addPlayersBuilder().setPlayer(other).setVoucher(notary.voucher(claims, other)));
        return new Caller(
                MetadataUtils.newAttachHeadersInterceptor(Authorization.bearing(notary.token(claims))), named.build());
    }

    /** What one service shows another. */
    public ClientInterceptor asService() {
        return MetadataUtils.newAttachHeadersInterceptor(Authorization.bearing(notary.serviceCredential()));
    }

    public record Caller(ClientInterceptor token, Acquaintances acquaintances) {}

    private Map<String, Object> settings(Service service) {
        return Objects.requireNonNull(wiring.settings().get(service));
    }
}
