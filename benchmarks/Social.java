import io.grpc.ManagedChannel;
import io.kith.protocol.rpc.Circles;
import io.kith.protocol.rpc.CirclesRequest;
import io.kith.protocol.rpc.Closenesses;
import io.kith.protocol.rpc.SocialGraphForServicesGrpc;
import io.kith.protocol.rpc.SocialGraphGrpc;
import io.kith.social.SocialGraphApplication;
import io.kith.tracker.core.Tuning;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import measure.Answer;
import measure.Callers;
import measure.Deployment;
import measure.Report;
import measure.Server;
import measure.Spread;
import measure.Stopwatch;
import measure.Usage;
import records.Graph;

/** Importing friendships, closeness, and trackers' checks. Arguments: [small|million]... [--json] */
public final class Social {
    private static final Map<String, Integer> PLAYERS = Map.of("small", 50_000, "million", 1_000_000);
    private static final int CANDIDATES = 20;
    private static final int ASKERS = 20_000;
    private static final int CIRCLE_REQUESTS = 200;

    /** A file of a million players is larger than this. */
    private static final String HEAP = "-Xmx256m";

    private final Report report;
    private final Deployment deployment = new Deployment();
    private final Server server;
    private final ManagedChannel connection = deployment.connect(SocialGraphApplication.SERVICE);
    private final Random random = new Random(1);

    private record Import(double perSecond, boolean whole) {}

    private Social(Report report) throws IOException, InterruptedException {
        this.report = report;
        server = deployment.start(SocialGraphApplication.SERVICE, Server.Cores.OWN, Map.of(), HEAP);
        Server.leaveTheirCore();
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Report report = new Report(args, List.of("small", "million"));
        Social benchmark = new Social(report);
        benchmark.load(new Graph("warm", 20_000));
        for (String name : report.cases()) {
            benchmark.measure(name);
        }
        report.finish();
    }

    /** Each run imports players of its own, so the later ones find the earlier ones' there. */
    private void measure(String name) throws IOException {
        List<Import> imports = new ArrayList<>();
        for (int run = 0; run < Spread.RUNS; run++) {
            Graph graph = new Graph(name + run, PLAYERS.get(name));
            imports.add(load(graph));
            if (run == 0) {
                askCloseness(name, graph);
                checkCircles(name, graph);
            }
        }
        report.add(name, "friendshipsPerSecond", Spread.of(imports, Import::perSecond));
        report.add(name, "servicePeakMiB", Math.round(server.usage().peakMiB()));
        report.check(name, "allImported", imports.stream().allMatch(Import::whole));
    }

    private Import load(Graph graph) throws IOException {
        Path file = Server.folder().resolve("friends.csv");
        graph.write(file);
        Stopwatch watch = new Stopwatch();
        long added = deployment.rest.importFriends(BodyPublishers.ofFile(file));
        Import done = new Import(added / watch.seconds(), added == graph.friendships());
        Files.delete(file);
        return done;
    }

    private void askCloseness(String name, Graph graph) {
        Supplier<String> anyone = () -> graph.player(random.nextInt(graph.others()));
        Supplier<String> celebrity = () -> graph.celebrity(random.nextInt(graph.celebrities()));
        Callers.reportDelay(
                report, name, "closeness", askers(anyone).measure(Duration.ofSeconds(12), Duration.ofSeconds(2)));
        Callers.reportDelay(
                report,
                name,
                "amongCelebrities",
                askers(celebrity).measure(Duration.ofSeconds(4), Duration.ofSeconds(2)));
    }

    /** A tracker asks about each of its players every 3 s, and nearly always hears that nothing has changed. */
    private void checkCircles(String name, Graph graph) {
        var service = SocialGraphForServicesGrpc.newStub(connection).withInterceptors(deployment.asService());
        Function<CirclesRequest, Answer<Circles>> ask = request -> {
            Answer<Circles> answer = new Answer<>();
            service.getCircles(request, answer);
            return answer;
        };
        List<CirclesRequest> requests = Stream.generate(() -> knownCircles(graph, ask))
                .limit(CIRCLE_REQUESTS)
                .toList();
        List<Callers.Run> runs = new Callers(
                        4,
                        () -> ask.apply(requests.get(random.nextInt(CIRCLE_REQUESTS))),
                        List.of(server.usage(), deployment.database, Usage.OWN))
                .measure(Duration.ofSeconds(10), Duration.ofSeconds(3));
        report.add(name, "circleChecksPerSecond", Spread.of(runs, run -> run.perSecond() * Tuning.CIRCLES_PER_REQUEST));
        Callers.reportLoad(report, name, runs);
    }

    private CirclesRequest knownCircles(Graph graph, Function<CirclesRequest, Answer<Circles>> ask) {
        CirclesRequest.Builder request = CirclesRequest.newBuilder();
        random.ints(Tuning.CIRCLES_PER_REQUEST, 0, graph.others())
                .forEach(player -> request.addQueriesBuilder().setPlayer(graph.player(player)));
        Circles circles = ask.apply(request.build()).join();
        for (int i = 0; i < circles.getCirclesCount(); i++) {
            request.getQueriesBuilder(i).setKnownVersion(circles.getCircles(i).getVersion());
        }
        return request.build();
    }

    /** The asker and all its candidates are drawn alike. */
    private Callers askers(Supplier<String> players) {
        List<Deployment.Caller> askers = Stream.generate(() -> deployment.caller(
                        players.get(),
                        Stream.generate(players).limit(CANDIDATES).toList()))
                .limit(ASKERS)
                .toList();
        var service = SocialGraphGrpc.newStub(connection);
        return new Callers(
                1,
                () -> {
                    Deployment.Caller asker = askers.get(random.nextInt(ASKERS));
                    Answer<Closenesses> answer = new Answer<>();
                    service.withInterceptors(asker.token()).getCloseness(asker.acquaintances(), answer);
                    return answer;
                },
                List.of());
    }
}
