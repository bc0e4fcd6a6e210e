package io.kith.gateway.trackers;

import io.kith.gateway.udp.GatewayLoop;
import io.kith.gateway.udp.HostPort;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.service.calls.ServiceChannels;
import io.netty.util.NetUtil;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tracker replicas, found by resolving the configured names again and again. */
public final class Trackers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Trackers.class);
    private static final long ROUND_MILLIS = 500;
    private static final int MOST_REPLICAS = 256;

    private final GatewayLoop loop;
    private final ServiceChannels channels;
    private final ServiceAddress service;
    private final Registration reach;

    /** For each name, the targets that it last stood for. They stay while DNS is down. */
    private final Map<HostPort, List<String>> targets = new LinkedHashMap<>();

    private final Map<String, Replica> replicas = new ConcurrentHashMap<>();
    private final ScheduledExecutorService rounds =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "kith-gateway-trackers"));
    private volatile boolean registered;

    /** @param service its target may list several {@code host:port}, with commas between them */
    public Trackers(GatewayLoop loop, ServiceChannels channels, ServiceAddress service, Registration reach) {
        this.loop = loop;
        this.channels = channels;
        this.service = service;
        this.reach = reach;
        Stream.of(service.getTarget().split(",", -1)).forEach(name -> targets.put(HostPort.parse(name, 0), List.of()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // `round` logs a failure.
    public void start() {
        rounds.scheduleWithFixedDelay(this::round, 0, ROUND_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Whether any tracker has ever answered. */
    public boolean hasRegistered() {
        return registered;
    }

    public long connected() {
        return replicas.values().stream().filter(Replica::isAnswering).count();
    }

    @Override
    public void close() throws InterruptedException {
        rounds.shutdownNow();
        rounds.awaitTermination(1, TimeUnit.SECONDS);
        replicas.values().forEach(Replica::close);
    }

    private void round() {
        try {
            targets.replaceAll(this::resolve);
            Set<String> wanted = targets.values().stream()
                    .flatMap(List::stream)
                    .limit(MOST_REPLICAS)
                    .collect(Collectors.toSet());
            wanted.forEach(
                    target -> replicas.computeIfAbsent(target, this::open).keepConnected());
            // A replica leaves DNS as it starts to shut down, and may still have worlds to hand over.
            replicas.forEach((target, replica) -> {
                if (!wanted.contains(target) && !replica.isAnswering()) {
                    replicas.remove(target);
                    replica.close();
                }
            });
        } catch (RuntimeException e) {
            LOG.error("Looking for trackers failed", e);
        }
    }

    private List<String> resolve(HostPort name, List<String> last) {
        try {
            return name.resolve().stream()
                    .map(address ->
                            NetUtil.toSocketAddressString(NetUtil.toAddressString(address.getAddress()), name.port()))
                    .toList();
        } catch (UnknownHostException e) {
            return last;
        }
    }

    private Replica open(String target) {
        ServiceAddress address = service.toBuilder().setTarget(target).build();
        HostPort name = targets.entrySet().stream()
                .filter(entry -> entry.getValue().contains(target))
                .findFirst()
                .orElseThrow()
                .getKey();
        return new Replica(
                target,
                channels.openReplica("tracker", address, name.toString(), Duration.ZERO),
                loop,
                reach,
                () -> registered = true);
    }
}
