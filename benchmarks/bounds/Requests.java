package bounds;

import static io.kith.protocol.Limits.CHANNELS;
import static io.kith.protocol.Limits.FRIENDS;
import static io.kith.protocol.Limits.ID_CHARACTERS;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import measure.Rest;
import measure.Stopwatch;

/** The limits that a backend can reach. */
public record Requests(Rest rest, Refusals refusals) {
    private static final int JSON_BYTES = 4 << 20;
    private static final long IMPORT_BYTES = 1L << 30;
    private static final String JSON = "application/json";

    public void tryAll() throws IOException {
        refusals.time(
                "channels",
                "16",
                () -> putWorld("wide", CHANNELS + 1).body(),
                () -> putWorld("wide", CHANNELS).statusCode() < 300);
        refusals.time(
                "worldId",
                "128",
                () -> putWorld("w".repeat(ID_CHARACTERS + 1), 1).body(),
                () -> putWorld("w".repeat(ID_CHARACTERS), 1).statusCode() < 300);
        refusals.time(
                "playerId",
                "128",
                () -> mint("語".repeat(ID_CHARACTERS + 1)).body(),
                () -> mint("語".repeat(ID_CHARACTERS)).statusCode() < 300);

        byte[] tooLong = emptyList(JSON_BYTES + 1);
        BooleanSupplier takesTheLongest = () ->
                contribute(BodyPublishers.ofByteArray(emptyList(JSON_BYTES))).statusCode() < 300;
        refusals.time(
                "json",
                "4 MiB",
                () -> contribute(BodyPublishers.ofByteArray(tooLong)).body(),
                takesTheLongest);
        refusals.time(
                "chunkedJson",
                "4 MiB",
                () -> contribute(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(tooLong)))
                        .body(),
                takesTheLongest);

        BodyPublisher tooMany = friendsOf("popular", FRIENDS + 1);
        refusals.time(
                "importedFriends",
                "10000",
                Refusals.thrownBy(() -> rest.importFriends(tooMany)),
                () -> rest.importFriends(friendsOf("popular", FRIENDS)) == FRIENDS);
        refusals.time(
                "friends",
                "10000",
                () -> befriend("popular").body(),
                () -> befriend("lonely").statusCode() < 300);
        refusals.time(
                "import", "1 GiB", this::announceLargeImport, () -> rest.importFriends(friendsOf("announced", 1)) == 1);
        streamLargeImport();
    }

    private HttpResponse<String> putWorld(String name, int channels) {
        List<?> list = IntStream.range(0, channels)
                .mapToObj(i -> Map.of("name", "c" + i, "radius", 10))
                .toList();
        return rest.attempt(
                "PUT",
                rest.endpoints().tracker().resolve("/v1/worlds/" + name),
                Map.of("channels", list, "addressSharing", "anyone"));
    }

    private HttpResponse<String> mint(String player) {
        return rest.attempt(
                "POST", rest.endpoints().tracker().resolve("/v1/worlds/wide/tickets"), Map.of("player", player));
    }

    private HttpResponse<String> contribute(BodyPublisher body) {
        return rest.send("POST", rest.endpoints().ledger().resolve("/v1/contributions"), JSON, body);
    }

    private HttpResponse<String> befriend(String player) {
        return rest.send(
                "PUT",
                rest.endpoints().socialGraph().resolve("/v1/players/" + player + "/friends/late"),
                JSON,
                BodyPublishers.noBody());
    }

    private String announceLargeImport() throws IOException {
        try (Socket socket = openImport("Content-Length: " + (IMPORT_BYTES + 1))) {
            return answer(socket);
        }
    }

    /** With no length given, it can be refused only once it is too long. So it is timed from that byte, and once. */
    private void streamLargeImport() throws IOException {
        byte[] comments = ("#" + " ".repeat(254) + "\n").repeat(256).getBytes(StandardCharsets.US_ASCII);
        try (Socket socket = openImport("Transfer-Encoding: chunked")) {
            OutputStream out = socket.getOutputStream();
            for (long sent = 0; sent <= IMPORT_BYTES; sent += comments.length) {
                out.write((Integer.toHexString(comments.length) + "\r\n").getBytes(StandardCharsets.US_ASCII));
                out.write(comments);
                out.write(new byte[] {'\r', '\n'});
            }
            Stopwatch watch = new Stopwatch();
            boolean refused = answer(socket).contains("1 GiB");
            refusals.report().add("chunkedImport", "millis", Math.round(1000 * watch.seconds()));
            refusals.report().check("chunkedImport", "refused", refused);
        }
        refusals.report().check("chunkedImport", "carriesOn", rest.importFriends(friendsOf("streamed", 1)) == 1);
    }

    private Socket openImport(String lengthHeader) throws IOException {
        Socket socket = rest.connect(rest.endpoints().socialGraph());
        String head = String.join(
                "\r\n",
                "POST /v1/friendships/import HTTP/1.1",
                "Host: 127.0.0.1",
                "Authorization: Bearer " + rest.endpoints().apiKey(),
                "Content-Type: text/csv",
                lengthHeader,
                "\r\n");
        socket.getOutputStream().write(head.getBytes(StandardCharsets.US_ASCII));
        return socket;
    }

    /** Up to the end of its JSON. */
    private static String answer(Socket socket) throws IOException {
        return new Scanner(socket.getInputStream(), StandardCharsets.UTF_8)
                .useDelimiter("}")
                .next();
    }

    private static byte[] emptyList(int bytes) {
        return ("[" + " ".repeat(bytes - 2) + "]").getBytes(StandardCharsets.US_ASCII);
    }

    private static BodyPublisher friendsOf(String player, int count) {
        return BodyPublishers.ofString(IntStream.range(0, count)
                .mapToObj(i -> player + ",fan-" + i + "\n")
                .collect(Collectors.joining()));
    }
}
