package io.kith.ledger;

import io.kith.ledger.crediting.Balance;
import io.kith.protocol.rpc.LedgerForServicesGrpc;
import io.kith.protocol.rpc.LedgerGrpc;
import io.kith.service.testing.Rest;
import io.kith.service.testing.TestService;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The one running service that this module's tests share. */
public final class Ledger {
    public static final TestService SERVICE = TestService.start(LedgerApplication.SERVICE, Map.of());
    public static final Rest REST = SERVICE.rest();
    public static final JdbcClient SQL = SERVICE.running().bean(JdbcClient.class);

    private Ledger() {}

    public static void empty() {
        SQL.sql("delete from accounts; delete from pairs; delete from tallies; delete from request_ids;"
                        + " update erased set given_bytes = 0, taken_bytes = 0")
                .update();
    }

    /** A join that began an hour ago. */
    public static Join join(String player) {
        return Join.of(player, System.currentTimeMillis() - 3_600_000);
    }

    public static LedgerGrpc.LedgerBlockingStub as(Join join) {
        return LedgerGrpc.newBlockingStub(SERVICE.grpc(TestService.NOTARY.token(join.claims())));
    }

    public static LedgerForServicesGrpc.LedgerForServicesBlockingStub asService() {
        return LedgerForServicesGrpc.newBlockingStub(SERVICE.grpc(TestService.NOTARY.serviceCredential()));
    }

    public record Contribution(String id, String relay, String source, long bytes) {}

    public static Rest.Answer contribute(Contribution... contributions) {
        return REST.post("/v1/contributions", JsonMapper.shared().writeValueAsString(contributions));
    }

    public static void relayed(String relay, String source, long bytes) {
        contribute(new Contribution(relay + ">" + source, relay, source, bytes)).ok();
    }

    public static Balance balance(String player) {
        JsonNode account = REST.get(Rest.path("/v1/accounts/%s", player)).ok();
        return new Balance(
                account.get("givenBytes").asLong(),
                account.get("takenBytes").asLong(),
                account.get("gatewayBytes").asLong(),
                account.get("points").asLong());
    }

    /** All given bytes less all taken bytes, with those of erased accounts. */
    public static long imbalance() {
        return SQL.sql("""
                        select sum(given_bytes - taken_bytes) from (
                            select given_bytes, taken_bytes from accounts
                            union all select given_bytes, taken_bytes from erased) as everyone""").query(Long.class).single();
    }

    /** One field of every item, read two to a page. */
    public static List<String> paged(String path, String field) {
        List<String> values = new ArrayList<>();
        JsonNode page = REST.get(path + "?limit=2").ok();
        while (true) {
            page.get("items").forEach(item -> values.add(item.get(field).asString()));
            if (!page.hasNonNull("next")) {
                return values;
            }
            page = REST.get(path + "?limit=2&after=" + page.get("next").asString())
                    .ok();
        }
    }

    /** Fails if any of the threads does. */
    public static void inParallel(int threads, IntConsumer work) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            CompletableFuture.allOf(IntStream.range(0, threads)
                            .mapToObj(thread -> CompletableFuture.runAsync(() -> work.accept(thread), pool))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            pool.shutdownNow();
        }
    }
}
