package io.kith.gateway.ledger;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.grpc.StatusRuntimeException;
import io.kith.gateway.fanout.Gateway;
import io.kith.gateway.udp.GatewayLoop;
import io.kith.protocol.rpc.GatewayTotal;
import io.kith.protocol.rpc.GatewayUsage;
import io.kith.protocol.rpc.LedgerForServicesGrpc;
import io.kith.protocol.rpc.Players;
import io.kith.protocol.rpc.Priorities;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.service.calls.ServiceChannels;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports usage and fetches priorities, on a thread of its own. While the ledger is down, totals wait here. */
public final class LedgerExchange implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LedgerExchange.class);
    private static final Duration DEADLINE = Duration.ofSeconds(3);
    private static final int BATCH = 4096;
    private static final int MOST_UNREPORTED = 500_000;

    private final GatewayLoop loop;
    private final LedgerForServicesGrpc.LedgerForServicesBlockingStub ledger;
    private final Duration interval;
    private final ByteString run;
    private final Map<Long, GatewayTotal> unreported = new ConcurrentHashMap<>();
    private final ScheduledExecutorService rounds =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "kith-gateway-ledger"));
    private boolean failing;

    public LedgerExchange(GatewayLoop loop, ServiceChannels channels, ServiceAddress address, Duration interval) {
        this.loop = loop;
        this.ledger = LedgerForServicesGrpc.newBlockingStub(channels.open("ledger", address, DEADLINE));
        this.interval = interval;
        this.run = loop.ask(Gateway::publicKey);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // `attempt` logs a failure.
    public void start() {
        Runnable round = () -> attempt(() -> {
            reportUsage();
            fetchPriorities();
        });
        rounds.scheduleWithFixedDelay(round, interval.toNanos(), interval.toNanos(), TimeUnit.NANOSECONDS);
    }

    public int unreported() {
        return unreported.size();
    }

    /** Makes a last report. */
    @Override
    public void close() throws InterruptedException {
        rounds.execute(() -> attempt(this::reportUsage));
        rounds.shutdown();
        if (!rounds.awaitTermination(2 * DEADLINE.toMillis(), TimeUnit.MILLISECONDS) || !unreported.isEmpty()) {
            rounds.shutdownNow();
            LOG.warn("Stopping with {} usage totals that the ledger has not acknowledged", unreported.size());
        }
    }

    private void reportUsage() {
        int lost = 0;
        for (GatewayTotal total : loop.ask(Gateway::takeUsage)) {
            if (unreported.size() < MOST_UNREPORTED || unreported.containsKey(total.getTally())) {
                unreported.put(total.getTally(), total);
            } else {
                lost++;
            }
        }
        if (lost > 0) {
            LOG.warn("Dropped {} usage totals: at most {} can wait for the ledger", lost, MOST_UNREPORTED);
        }
        for (List<GatewayTotal> batch : Lists.partition(List.copyOf(unreported.values()), BATCH)) {
            ledger.reportGatewayUsage(
                    GatewayUsage.newBuilder().setRun(run).addAllTotals(batch).build());
            batch.forEach(total -> unreported.remove(total.getTally()));
            failing = false;
        }
    }

    private void fetchPriorities() {
        Map<String, Double> priorities = new HashMap<>();
        for (List<String> batch : Lists.partition(loop.ask(Gateway::playersToRank), BATCH)) {
            Priorities answer = ledger.getPriorities(
                    Players.newBuilder().addAllPlayers(batch).build());
            for (int i = 0; i < batch.size(); i++) {
                priorities.put(batch.get(i), (double) answer.getPriorities(i));
            }
        }
        loop.tell((gateway, now) -> gateway.rank(priorities));
    }

    private void attempt(Runnable calls) {
        try {
            calls.run();
        } catch (StatusRuntimeException e) {
            if (!failing) {
                LOG.warn(
                        "The ledger does not answer, so usage waits and priorities stay as they are: {}",
                        e.getMessage());
            }
            failing = true;
        } catch (RuntimeException e) {
            LOG.error("The exchange with the ledger failed", e);
        }
    }
}
