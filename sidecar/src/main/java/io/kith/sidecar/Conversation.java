package io.kith.sidecar;

import io.kith.agent.Peer;
import io.kith.protocol.Limits;
import io.kith.sidecar.Command.Arguments;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out one game's commands in order, and answers each. The game is in one world or room at a time. */
final class Conversation {
    /** The call number of a command whose success is not worth an answer. */
    private static final long UNNUMBERED = 0;

    private final Link link;
    private final Players players = new Players();
    private volatile @Nullable Seat seat;
    private volatile boolean joining;

    Conversation(Socket game) throws IOException {
        this.link = new Link(game);
    }

    /** Returns when the game has hung up. */
    void run() throws ProtocolException {
        try {
            for (byte[] frame = link.read(); frame != null; frame = link.read()) {
                obey(new Decoder(frame));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            leave();
        }
    }

    void leave() {
        Seat left = seat;
        if (left != null) {
            left.close();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Either outcome is answered.
    private void obey(Decoder frame) throws InterruptedException {
        long call = UNNUMBERED;
        try {
            String word = new Value("The command", frame.next()).text();
            long number = new Value("The call number", frame.next()).whole();
            call = number;
            if (number != UNNUMBERED) {
                link.awaitRoom();
            }
            Command command = Command.named(word);
            Arguments arguments = command.read(frame);
            if (command == Command.JOIN || command == Command.HOST) {
                join(number, command, arguments);
                return;
            }
            Object result = perform(command, arguments);
            if (result instanceof CompletableFuture<?> later) {
                later.whenComplete((value, fault) -> answer(number, value, fault));
            } else {
                answer(number, result, null);
            }
        } catch (RuntimeException fault) {
            answer(call, null, fault);
        }
    }

    private @Nullable Object perform(Command command, Arguments arguments) {
        Seat taken = seat;
        return switch (command) {
            case ID -> players.id(playerName(arguments.get("name")));
            case NAME -> players.name(arguments.get("player").whole());
            case LEAVE -> {
                refuseWhileJoining();
                leave();
                yield null;
            }
            default -> {
                if (taken == null || taken.isClosed()) {
                    throw Refusal.notNow(command.word() + " needs a join or a host that has succeeded");
                }
                yield taken.perform(command, arguments);
            }
        };
    }

    private void answer(long call, @Nullable Object result, @Nullable Throwable fault) {
        if (fault == null) {
            if (call != UNNUMBERED) {
                link.answer("done", call, result);
            }
        } else if (call != UNNUMBERED || !link.isBackedUp()) {
            Refusal refusal = Refusal.of(fault);
            link.answer("failed", call, refusal.reason, refusal.getMessage());
        }
    }

    /** It runs on the callbacks' thread, so no event comes before the listeners are set and the answer is written. */
    private void join(long call, Command command, Arguments arguments) {
        refuseWhileJoining();
        Seat taken = seat;
        if (taken != null && !taken.isClosed()) {
            throw Refusal.notNow("The player is in a world or a room already, and must leave it first");
        }
        Options options = new Options(arguments.get("options"), link.writer);
        Supplier<Peer> start = command == Command.HOST
                ? options.hosting()
                : options.joining(arguments.get("ticket").text());
        joining = true;
        link.writer.execute(() -> {
            Map<String, Object> admission;
            try {
                players.leaveAll();
                Seat fresh = new Seat(start.get(), options, players, link);
                admission = fresh.describe();
                seat = fresh;
            } catch (RuntimeException fault) {
                joining = false;
                answer(call, null, fault);
                return;
            }
            joining = false;
            link.tell("done", call, admission);
        });
    }

    private static String playerName(Value value) {
        String name = value.text();
        if (name.isEmpty() || name.codePointCount(0, name.length()) > Limits.ID_CHARACTERS) {
            throw value.mustBe("of 1 to " + Limits.ID_CHARACTERS + " characters");
        }
        return name;
    }

    private void refuseWhileJoining() {
        if (joining) {
            throw Refusal.notNow("A join is under way");
        }
    }
}
