import com.google.common.collect.Lists;
import io.kith.ledger.LedgerApplication;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import measure.Callers;
import measure.Deployment;
import measure.Report;
import measure.Rest;
import measure.Server;
import measure.Spread;
import measure.Usage;
import records.Reporters;

/** Receipts committed each second, and the delay of reads. Arguments: [thousand|million]... [--json] */
public final class Ledger {
    private static final Map<String, Integer> ACCOUNTS = Map.of("thousand", 1000, "million", 1_000_000);
    private static final int CONTRIBUTIONS_IN_A_REQUEST = 10_000;
    private static final int CALLS_AT_ONCE = 512;

    private final Report report;
    private final Deployment deployment = new Deployment();
    private final Rest rest = deployment.rest;
    private final URI ledger = rest.endpoints().ledger();
    private final Server server;
    private Duration readWarmUp = Duration.ofSeconds(35);

    private Ledger(Report report) throws IOException, InterruptedException {
        this.report = report;
        server = deployment.start(LedgerApplication.SERVICE, Server.Cores.OWN, Map.of(), Deployment.CONTAINER);
        Server.leaveTheirCore();
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Report report = new Report(args, List.of("thousand", "million"));
        Ledger benchmark = new Ledger(report);
        for (String name : report.cases()) {
            List<String> accounts = benchmark.open(name, ACCOUNTS.get(name));
            benchmark.submit(name, accounts);
            benchmark.read(name, accounts);
        }
        report.finish();
    }

    /** Makes every other account a lender to the next, as a backend that brings its history along would. */
    private List<String> open(String name, int count) {
        List<String> accounts =
                IntStream.range(0, count).mapToObj(i -> name + "-" + i).toList();
        Random random = new Random(1);
        Lists.partition(IntStream.range(0, count / 2).mapToObj(i -> 2 * i).toList(), CONTRIBUTIONS_IN_A_REQUEST)
                .forEach(some -> rest.call(
                        "POST",
                        ledger.resolve("/v1/contributions"),
                        some.stream()
                                .map(i -> Map.of(
                                        "id",
                                        accounts.get(i),
                                        "relay",
                                        accounts.get(i),
                                        "source",
                                        accounts.get(i + 1),
                                        "bytes",
                                        1 + random.nextInt(1 << 30)))
                                .toList()));
        return accounts;
    }

    private void submit(String name, List<String> accounts) {
        Reporters reporters = new Reporters(deployment, accounts);
        long countedBefore = counted();
        Callers callers = new Callers(
                CALLS_AT_ONCE, reporters::submitNext, List.of(server.usage(), deployment.database, Usage.OWN));
        List<Callers.Run> runs = callers.measure(Duration.ofSeconds(20), Duration.ofSeconds(5));
        report.add(name, "receiptsPerSecond", Spread.of(runs, run -> run.perSecond() * Reporters.RECEIPTS_IN_A_CALL));
        Callers.reportLoad(report, name, runs);
        report.check(name, "allCounted", counted() - countedBefore == reporters.submitted());
    }

    private void read(String name, List<String> accounts) {
        Random random = new Random(2);
        Runnable account =
                () -> rest.get(ledger.resolve("/v1/accounts/" + accounts.get(random.nextInt(accounts.size()))));
        Runnable leaderboard = () -> rest.get(ledger.resolve("/v1/leaderboard"));
        Callers.blocking(4, () -> (random.nextInt(4) == 0 ? leaderboard : account).run())
                .run(readWarmUp);
        readWarmUp = Duration.ofSeconds(5);
        Callers.reportDelay(
                report,
                name,
                "account",
                Callers.blocking(1, account).measure(Duration.ofSeconds(2), Duration.ofSeconds(2)));
        Callers.reportDelay(
                report,
                name,
                "leaderboard",
                Callers.blocking(1, leaderboard).measure(Duration.ofSeconds(2), Duration.ofSeconds(2)));
    }

    private long counted() {
        return rest.metric(ledger, "kith_ledger_receipts_total", "verdict=\"counted\"");
    }
}
