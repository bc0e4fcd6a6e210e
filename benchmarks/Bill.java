import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import measure.SimulateHere;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What the gateway carries on the reference workloads. Arguments: DATA_FOLDER [reference|trouble|settings|social]... [--json] */
public final class Bill {
    private static final List<String> PARTS = List.of("reference", "trouble", "settings", "social");
    private static final List<String> COLUMNS = List.of(
            "/gatewayShare",
            "/serverShare",
            "/deliveredShare",
            "/controlShare",
            "/floorShare",
            "/latencyMs/p95",
            "/firstUpdateMs/p95");

    private final ExecutorService cores =
            Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    private final Map<String, CompletableFuture<JsonNode>> runs = new LinkedHashMap<>();
    private final Map<String, List<String>> workloads = new LinkedHashMap<>();
    private final List<String> overload;
    private final Path data;

    private Bill(Path data) {
        this.data = data;
        workloads.put("Korengal", recording("movement-korengal.csv", 75));
        workloads.put("Black Gold", recording("movement-black-gold.csv", 200));
        workloads.put("Paper", List.of("paper"));
        overload = recording("movement-black-gold.csv", 400);
    }

    public static void main(String[] args) {
        List<String> words = new ArrayList<>(List.of(args));
        boolean json = words.remove("--json");
        if (words.isEmpty()
                || !Files.isDirectory(Path.of(words.get(0)))
                || !PARTS.containsAll(words.subList(1, words.size()))) {
            System.err.println("Give the folder of the data that docs/performance.md lists, and then any of " + PARTS);
            System.exit(2);
        }
        Bill bill = new Bill(Path.of(words.remove(0)));
        try {
            (words.isEmpty() ? PARTS : words).forEach(bill::start);
            bill.print(json);
        } finally {
            bill.cores.shutdownNow();
        }
    }

    private void start(String part) {
        if (part.equals("social")) {
            for (int seed = 1; seed <= 3; seed++) {
                for (String policy : List.of("default", "server-only")) {
                    start(
                            "Black Gold, radius 300",
                            recording("movement-black-gold.csv", 300),
                            "--profile social --seed " + seed + " --policy " + policy);
                }
            }
            return;
        }
        workloads.forEach((name, workload) -> {
            List<String> variants = switch (part) {
                case "reference" ->
                    List.of(
                            "--seed 1", "--seed 1 --policy published",
                            "--seed 2", "--seed 2 --policy published",
                            "--seed 3", "--seed 3 --policy published");
                case "trouble" -> List.of("--loss 0.02", "--crash 0.1");
                default -> List.of("--uplink modern", "--opt-out 0.2", "--address-sharing friends");
            };
            variants.forEach(options -> start(name, workload, options));
        });
        if (part.equals("trouble")) {
            start("Paper", List.of("paper"), "--droppers 0.1");
            start("Paper", List.of("paper"), "--symmetric-nat 0.2");
            start("Overload", overload, "--policy default");
            start("Overload", overload, "--policy published");
            CompletableFuture<JsonNode> unlimited = start("Overload", overload, "--free-riders 0.2");
            runs.put(
                    "Overload --free-riders 0.2, at half of that run's budget",
                    unlimited.thenApplyAsync(
                            needed -> {
                                long half = Math.round(needed.get("serverBytes").asDouble()
                                        / needed.get("seconds").asDouble()
                                        / 2);
                                return simulate(overload, "--free-riders 0.2 --gateway-budget " + half);
                            },
                            cores));
        }
    }

    private CompletableFuture<JsonNode> start(String name, List<String> workload, String options) {
        CompletableFuture<JsonNode> run = CompletableFuture.supplyAsync(() -> simulate(workload, options), cores);
        runs.put(name + " " + options, run);
        return run;
    }

    private JsonNode simulate(List<String> workload, String options) {
        List<String> args = new ArrayList<>(workload);
        args.addAll(List.of("--friends", file("friends-facebook.txt"), "--rtt", file("rtt-planetlab.txt")));
        args.addAll(List.of(options.split(" ")));
        return SimulateHere.run(args);
    }

    private void print(boolean json) {
        ObjectNode all = JsonMapper.shared().createObjectNode();
        var table = json ? System.err : System.out;
        table.println("Run | " + String.join(" | ", COLUMNS).replace(" /", " ").substring(1));
        runs.forEach((name, run) -> {
            all.set(name, run.join());
            table.println(name + " | "
                    + String.join(
                            " | ",
                            COLUMNS.stream()
                                    .map(column -> String.format(
                                            "%.5g", run.join().at(column).asDouble()))
                                    .toList()));
        });
        if (json) {
            System.out.println(all);
        }
    }

    private List<String> recording(String name, int radius) {
        return List.of("--movement", file(name), "--aoe", String.valueOf(radius));
    }

    private String file(String name) {
        return data.resolve(name).toString();
    }
}
