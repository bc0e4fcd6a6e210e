import io.kith.cli.crowd.Backend;
import io.kith.cli.crowd.Match;
import io.kith.simulator.workload.Uplinks;
import io.kith.simulator.workload.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Plays a group of real agents for each line of JSON on standard input, all at the same time. In the group's folder it
 * reads {@code movement.csv}, and writes {@code start.json} when the clock runs and {@code figures.json} when all have
 * left.
 */
public final class Crowd {
    private static final JsonMapper JSON = JsonMapper.shared();

    public record Group(String folder, double radius, String uplinks, double optOutShare, Map<String, String> tickets) {}

    public static void main(String[] arguments) throws IOException {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        orders.lines().map(line -> JSON.readValue(line, Group.class)).forEach(group -> new Thread(() -> {
            try {
                play(group);
            } catch (IOException | RuntimeException e) {
                e.printStackTrace();
                System.exit(1);
            }
        }).start());
    }

    private static void play(Group group) throws IOException {
        Path folder = Path.of(group.folder());
        Workload workload = Workload.builder()
                .movement(folder.resolve("movement.csv"))
                .radius(group.radius())
                .uplinks(Uplinks.parse(group.uplinks()))
                .optOutShare(group.optOutShare())
                .build();
        Match match = new Match(workload, "", group.tickets()::get);
        AtomicBoolean started = new AtomicBoolean();
        match.play(seconds -> {
            if (!started.getAndSet(true)) {
                write(folder.resolve("start.json"), System.currentTimeMillis() / 1e3 - seconds);
            }
        });
        // A killed gateway takes its counters with it, so the figures that rest on them are left out.
        ObjectNode figures = JSON.valueToTree(match.figures(new Backend.GatewayTraffic(0, 0)));
        figures.retain("owedCopies", "deliveredShare", "directShare", "peerRelayShare", "longestGapMs")
                .put("relayedBytes", match.relayedBytes())
                .put("skippedUpdates", match.skippedUpdates());
        write(folder.resolve("figures.json"), figures);
    }

    /** The file appears whole. */
    private static void write(Path file, Object value) {
        try {
            Path draft = Files.writeString(file.resolveSibling("draft"), JSON.writeValueAsString(value));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
