import bounds.FullWorld;
import bounds.Play;
import bounds.Refusals;
import bounds.Requests;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import measure.Deployment;
import measure.Report;
import measure.Server;
import tracking.Surroundings;

/** How soon input past each limit is refused, with 256 MiB of heap. Arguments: [requests|world]... [--json] */
public final class Limits {
    private static final String HEAP = "-Xmx256m";

    private Limits() {}

    public static void main(String[] args) throws IOException {
        Report report = new Report(args, List.of("requests", "world"));
        Deployment deployment = new Deployment();
        Refusals refusals = new Refusals(report);
        if (report.cases().contains("requests")) {
            Map<String, Server> servers = deployment.startAll(HEAP);
            new Requests(deployment.rest, refusals).tryAll();
            new Play(deployment, refusals).tryAll();
            servers.values().forEach(Server::stop);
        }
        if (report.cases().contains("world")) {
            Server tracker = new Surroundings(deployment).startTracker(Server.Cores.BOTH, HEAP);
            new FullWorld(deployment, refusals).tryAll();
            report.add("worldPlayers", "liveHeapMiB", Math.round(tracker.usage().liveHeapMiB()));
        }
        report.finish();
    }
}
