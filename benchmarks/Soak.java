import com.google.common.util.concurrent.Futures;
import io.kith.cli.crowd.Backend;
import io.kith.cli.crowd.Match;
import io.kith.gateway.GatewayApplication;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.measures.Figures;
import io.kith.simulator.workload.Workload;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import measure.Deployment;
import measure.Report;
import measure.Usage;
import player.Junk;
import player.Turnover;

/** Twenty minutes of players coming and going, and of junk at the gateway. Arguments: [--json] */
public final class Soak {
    private static final String CASE = "soak";
    private static final int SECONDS = 20 * 60;

    /** Memory is looked at after each such part of the run, and just before its end. */
    private static final int PARTS = 4;

    /** What a live heap may gain after the first look, as code that seldom runs is reached. */
    private static final double FLAT_MIB = 3;

    private record Look(double liveHeapMiB, double residentMiB) {}

    private Soak() {}

    public static void main(String[] args) throws IOException {
        Report report = new Report(args, List.of(CASE));
        Deployment deployment = new Deployment();
        Map<String, Usage> watched = new LinkedHashMap<>();
        deployment.startAll(Deployment.CONTAINER).forEach((name, server) -> watched.put(name, server.usage()));
        watched.put("agents", Usage.OWN);

        Workload workload = Turnover.workload(SECONDS);
        Backend backend = deployment.rest.backend();
        backend.putWorld(CASE, workload, Sharing.SHARING_ANYONE);
        Match match = new Match(workload, "", player -> backend.ticket(CASE, player));
        Junk junk = new Junk(deployment.address(GatewayApplication.SERVICE));
        var looker = Executors.newSingleThreadScheduledExecutor();
        List<? extends Future<Map<String, Look>>> looks = IntStream.rangeClosed(1, PARTS)
                .mapToObj(part -> looker.schedule(() -> look(watched), part * SECONDS / PARTS - 10, TimeUnit.SECONDS))
                .toList();
        match.play(seconds -> {});

        Figures figures = match.figures(backend.gatewayTraffic(CASE));
        report.add(CASE, "joins", workload.playing().size());
        report.add(CASE, "junkDatagrams", junk.sent());
        report.add(
                CASE,
                "droppedByGateway",
                deployment.rest.metric(deployment.rest.endpoints().gateway(), "kith_datagrams_dropped_total", ""));
        report.add(CASE, "owedCopies", figures.owedCopies());
        report.add(CASE, "lostCopies", Math.round(figures.owedCopies() * (1 - figures.deliveredShare())));
        report.add(CASE, "deliveredShare", figures.deliveredShare());
        report.add(CASE, "gatewayShare", figures.gatewayShare());
        report.add(CASE, "skippedUpdates", match.skippedUpdates());
        for (String name : watched.keySet()) {
            List<Look> own = looks.stream()
                    .map(look -> Futures.getUnchecked(look).get(name))
                    .toList();
            report.addSeries(name, "liveHeapMiB", own, Look::liveHeapMiB);
            report.addSeries(name, "residentMiB", own, Look::residentMiB);
            report.check(name, "flat", own.get(PARTS - 1).liveHeapMiB - own.get(0).liveHeapMiB <= FLAT_MIB);
        }
        report.finish();
    }

    private static Map<String, Look> look(Map<String, Usage> watched) throws IOException {
        Map<String, Look> looks = new HashMap<>();
        for (var each : watched.entrySet()) {
            looks.put(
                    each.getKey(),
                    new Look(each.getValue().liveHeapMiB(), each.getValue().residentMiB()));
        }
        return looks;
    }
}
