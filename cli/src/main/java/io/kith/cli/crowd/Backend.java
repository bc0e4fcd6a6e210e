package io.kith.cli.crowd;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.kith.cli.platform.Endpoints;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.workload.Channel;
import io.kith.simulator.workload.FriendGraph;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Workload;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The calls that a game's backend makes to a deployment. Safe for use by several threads. */
public final class Backend {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String JSON = "application/json";

    /** One line of the ledger's leaderboard. */
    public record Lender(String player, long givenBytes, long takenBytes, double scr) {}

    /** What the gateway has sent to one world's players; the bytes are those on the wire. */
    public record GatewayTraffic(long copies, long bytes, long controlBytes, List<Long> copiesByChannel) {
        /** Where no more than the totals are known. */
        public GatewayTraffic(long copies, long bytes) {
            this(copies, bytes, 0, List.of());
        }
    }

    private final Endpoints endpoints;
    private final HttpClient http;

    public Backend(Endpoints endpoints) {
        this(endpoints, HttpClient.newBuilder());
    }

    public Backend(Endpoints endpoints, HttpClient.Builder http) {
        this.endpoints = endpoints;
        this.http = http.version(HttpClient.Version.HTTP_1_1).build();
    }

    /** Makes a new world with the workload's channels and groups. */
    public void putWorld(String world, Workload workload, Sharing sharing) throws IOException {
        List<Map<String, Object>> channels =
                workload.channels().stream().map(Backend::declaration).toList();
        String mode = sharing.name().replace("SHARING_", "").toLowerCase(Locale.ROOT);
        call("PUT", worldUri(world, ""), Map.of("channels", channels, "addressSharing", mode));
        for (Map.Entry<String, List<Player>> group : workload.groups().entrySet()) {
            for (Player member : group.getValue()) {
                String path = "/groups/" + group.getKey() + "/members/" + UriUtils.encode(member.name(), UTF_8);
                send("PUT", worldUri(world, path), JSON, "");
            }
        }
    }

    private static Map<String, Object> declaration(Channel channel) {
        return Map.ofEntries(
                Map.entry("name", channel.name()),
                channel.isGroup() ? Map.entry("group", true) : Map.entry("radius", channel.radius()),
                Map.entry("maxKbps", channel.maxKbps()),
                Map.entry("priority", channel.priority()));
    }

    public String ticket(String world, String player) throws IOException {
        return call("POST", worldUri(world, "/tickets"), Map.of("player", player))
                .required("ticket")
                .asString();
    }

    public void importFriends(FriendGraph graph, IntFunction<String> nameOfPerson) throws IOException {
        StringWriter text = new StringWriter();
        try (CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.ALWAYS).build(text)) {
            csv.writeRecord("player", "friend");
            for (int person = 0; person < graph.people(); person++) {
                for (int friend : graph.friendsOf(person).toIntArray()) {
                    if (person < friend) {
                        csv.writeRecord(nameOfPerson.apply(person), nameOfPerson.apply(friend));
                    }
                }
            }
        }
        send("POST", endpoints.socialGraph().resolve("/v1/friendships/import"), "text/csv", text.toString());
    }

    /** Everyone who has lent anything, the most first. */
    public List<Lender> lenders() throws IOException {
        List<Lender> lenders = new ArrayList<>();
        String after = "";
        do {
            JsonNode page = parse(get(endpoints.ledger().resolve("/v1/leaderboard?limit=1000" + after)));
            for (JsonNode item : page.required("items")) {
                lenders.add(new Lender(
                        item.required("player").asString(),
                        item.required("givenBytes").asLong(),
                        item.required("takenBytes").asLong(),
                        item.required("scr").asDouble()));
            }
            after = page.hasNonNull("next") ? "&after=" + page.get("next").asString() : "";
        } while (!after.isEmpty());
        return lenders;
    }

    /** From the gateway's metrics, which are up to a second old. */
    public GatewayTraffic gatewayTraffic(String world) throws IOException {
        String metrics = get(endpoints.gateway().resolve("/actuator/prometheus"));
        List<Long> byChannel = new ArrayList<>();
        for (int channel = 0; channel < Limits.CHANNELS; channel++) {
            // Labels come in alphabetical order.
            byChannel.add(sample(metrics, "kith_gateway_channel_copies_total{channel=\"" + channel + "\"", world));
        }
        return new GatewayTraffic(
                sample(metrics, "kith_gateway_copies_total{", world),
                sample(metrics, "kith_gateway_sent_bytes_total{", world),
                sample(metrics, "kith_gateway_control_bytes_total{", world),
                byChannel);
    }

    private static long sample(String metrics, String start, String world) throws IOException {
        String label = "world=\"" + world.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
        String line = metrics.lines()
                .filter(candidate -> candidate.startsWith(start) && candidate.contains(label))
                .findFirst()
                .orElseThrow(() -> new IOException("The gateway has no " + start + "} for the world " + world));
        return Math.round(Double.parseDouble(line.substring(line.lastIndexOf(' '))));
    }

    private URI worldUri(String world, String rest) {
        return endpoints.tracker().resolve("/v1/worlds/" + UriUtils.encode(world, UTF_8) + rest);
    }

    private JsonNode call(String method, URI uri, Object body) throws IOException {
        return parse(send(method, uri, JSON, JsonMapper.shared().writeValueAsString(body)));
    }

    private String get(URI uri) throws IOException {
        return send("GET", uri, JSON, "");
    }

    private String send(String method, URI uri, String type, String body) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(uri)
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Authorization", "Bearer " + endpoints.apiKey())
                .header("Content-Type", type)
                .timeout(PATIENCE)
                .build();
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() / 100 != 2) {
                throw new IOException(method + " " + uri + " got " + response.statusCode() + ": " + response.body());
            }
            return response.body();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted during " + method + " " + uri);
        }
    }

    private static JsonNode parse(String json) {
        return JsonMapper.shared().readTree(json);
    }
}
