package io.kith.sidecar;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** Serves one game, and ends with it. */
public final class Sidecar {
    private static final int PROTOCOL_VERSION = 1;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Sidecar() {}

    public static void main(String[] args) {
        if (args.length > 0) {
            System.err.println("kith: The sidecar takes no arguments. A game starts it, reads a port from its"
                    + " output, and sends the ticket there. See docs/sidecar.md.");
            System.exit(2);
        }
        try {
            serve(new PrintWriter(System.out, true, StandardCharsets.UTF_8));
        } catch (IOException e) {
            System.err.println("kith: " + e.getMessage());
            System.exit(1);
        }
        System.exit(0);
    }

    /** Says on {@code out} where to connect, and returns when the game has hung up. It is for a process of its own. */
    @SuppressWarnings("FutureReturnValueIgnored") // The process ends with it.
    public static void serve(PrintWriter out) throws IOException {
        // A game's connection outlives the game if a child of its own has inherited it.
        ProcessHandle.current().parent().ifPresent(game -> game.onExit().thenRun(() -> System.exit(0)));
        Socket game;
        try (Door door = new Door()) {
            out.print("kith-agent " + PROTOCOL_VERSION + " " + door.port() + " " + door.secret() + "\n");
            out.flush();
            game = door.admit(PATIENCE);
        }
        Conversation conversation = new Conversation(game);
        Runtime.getRuntime().addShutdownHook(new Thread(conversation::leave));
        conversation.run();
    }
}
