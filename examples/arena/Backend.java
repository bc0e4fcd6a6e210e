import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;

/** The studio's side: it holds the API key, makes the world, and answers POST /tickets/NAME with a ticket. */
public final class Backend {
    private static final String WORLD = System.getenv("KITH_TRACKER") + "/v1/worlds/arena";
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    public static void main(String[] args) throws IOException {
        call("PUT", WORLD, "{\"aoeRadius\": 220, \"addressSharing\": \"anyone\"}");
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/tickets/", Backend::mint);
        server.start();
        System.out.println("http://127.0.0.1:" + server.getAddress().getPort());
    }

    private static void mint(HttpExchange exchange) throws IOException {
        try (exchange) {
            // A real backend takes the name from the player's login, and never from the request.
            String player = exchange.getRequestURI().getPath().substring("/tickets/".length());
            if (!exchange.getRequestMethod().equals("POST") || !player.matches("[\\w-]{1,32}")) {
                exchange.sendResponseHeaders(400, -1);
                return;
            }
            String answer = call("POST", WORLD + "/tickets", "{\"player\": \"" + player + "\"}");
            String ticket = answer.replaceFirst(".*\"ticket\":\"([^\"]+)\".*", "$1");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(ticket.getBytes(StandardCharsets.UTF_8));
        }
    }

    private static String call(String method, String url, String json) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .header("Authorization", "Bearer " + System.getenv("KITH_API_KEY"))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(json))
                .build();
        HttpResponse<String> response = HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        if (response.statusCode() >= 300) {
            throw new IOException("The tracker said: " + response.body());
        }
        return response.body();
    }
}
