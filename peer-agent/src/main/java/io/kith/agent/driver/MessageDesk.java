package io.kith.agent.driver;

import com.google.protobuf.ByteString;
import io.kith.agent.Delivery;
import io.kith.agent.Message;
import io.kith.agent.SendException;
import io.kith.agent.messages.Mailbox;
import io.kith.protocol.rpc.ChannelSpec;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries messages between the game's threads and the session's loop, in both directions. */
@SuppressWarnings("CollectionUndefinedEquality") // A future equals only itself, which is what is wanted.
final class MessageDesk implements Mailbox {
    private final Executor surely;
    private final Executor ifThereIsRoom;

    /** Reliable messages that came before the game had set a listener. */
    private final Queue<Runnable> early = new ArrayDeque<>();

    /** With whom each is for. A closed loop runs nothing, so it is here that they are failed. */
    private final Map<CompletableFuture<@Nullable Void>, String> outcomes = new ConcurrentHashMap<>();

    private @Nullable Mailbox game;
    private volatile boolean closed;

    /** Both run a task as one of the game's callbacks. The second drops it if the game is far behind. */
    MessageDesk(Executor surely, Executor ifThereIsRoom) {
        this.surely = surely;
        this.ifThereIsRoom = ifThereIsRoom;
    }

    /** Any thread may call it. */
    CompletableFuture<@Nullable Void> send(
            SessionLoop<?> loop, String player, ChannelSpec channel, byte[] payload, Delivery delivery) {
        Objects.requireNonNull(player);
        if (payload.length > delivery.mostBytes()) {
            throw new IllegalArgumentException("A message that is " + delivery + " has at most " + delivery.mostBytes()
                    + " bytes, not " + payload.length);
        }
        ByteString copy = ByteString.copyFrom(payload);
        CompletableFuture<@Nullable Void> outcome = new CompletableFuture<>();
        outcomes.put(outcome, player);
        var unused = outcome.whenComplete((done, failure) -> outcomes.remove(outcome));
        if (closed) {
            close();
        } else {
            loop.tell(session -> session.agent().send(player, channel, copy, delivery, outcome, loop.now()));
        }
        return outcome;
    }

    /** Any thread may call it. */
    void listen(SessionLoop<?> loop, Consumer<Message> listener) {
        Objects.requireNonNull(listener);
        loop.execute(() -> {
            game = (message, taken) -> {
                try {
                    listener.accept(message);
                } finally {
                    if (message.delivery() == Delivery.RELIABLE) {
                        loop.execute(taken);
                    }
                }
            };
            while (!early.isEmpty()) {
                early.remove().run();
            }
        });
    }

    @Override
    public void onMessage(Message message, Runnable taken) {
        Mailbox listener = game;
        boolean reliable = message.delivery() == Delivery.RELIABLE;
        if (listener != null) {
            (reliable ? surely : ifThereIsRoom).execute(() -> listener.onMessage(message, taken));
        } else if (reliable) {
            early.add(() -> onMessage(message, taken));
        }
    }

    void close() {
        closed = true;
        outcomes.forEach((outcome, player) ->
                outcome.completeExceptionally(new SendException(SendException.Reason.CLOSED, player)));
    }
}
