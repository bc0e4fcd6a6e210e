package io.kith.agent.driver;

import com.google.protobuf.ByteString;
import io.kith.agent.Applicant;
import io.kith.agent.Broadcast;
import io.kith.agent.Interaction;
import io.kith.agent.JoinException;
import io.kith.agent.Message;
import io.kith.agent.Neighbour;
import io.kith.agent.Question;
import io.kith.agent.RoomEvent;
import io.kith.agent.Update;
import io.kith.agent.room.RoomGame;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.wire.Drop;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries what a room says and asks to the game's thread, and the game's answers back. */
final class RoomCallbacks implements RoomGame {
    /** Of events before there is a listener, and of interactions and questions after. */
    private static final int MOST_WAITING = 4096;

    volatile @Nullable Consumer<Question<Applicant>> joinListener;
    volatile @Nullable Consumer<Question<Interaction>> checkListener;

    private final RoomLoop loop;
    private final Consumer<List<ChannelSpec>> onAdmitted;
    private final Queue<RoomEvent> early = new ArrayDeque<>();
    private final AtomicInteger bulky = new AtomicInteger();

    /** Only the latest waits. */
    private final AtomicReference<@Nullable RoomEvent> snapshot = new AtomicReference<>();

    private @Nullable Consumer<RoomEvent> eventListener;

    private record Asked<T>(T subject, Consumer<Boolean> onAnswer) implements Question<T> {
        @Override
        public void answer(boolean yes) {
            onAnswer.accept(yes);
        }
    }

    RoomCallbacks(RoomLoop loop, Consumer<List<ChannelSpec>> onAdmitted) {
        this.loop = loop;
        this.onAdmitted = onAdmitted;
    }

    /** On the loop. */
    void setEventListener(Consumer<RoomEvent> listener) {
        eventListener = listener;
        for (RoomEvent event = early.poll(); event != null; event = early.poll()) {
            onEvent(event);
        }
    }

    @Override
    public void onEvent(RoomEvent event) {
        Consumer<RoomEvent> listener = eventListener;
        if (listener == null) {
            if (early.size() < MOST_WAITING && !(event instanceof RoomEvent.SnapshotReceived)) {
                early.add(event);
            }
        } else if (event instanceof RoomEvent.SnapshotReceived) {
            if (snapshot.getAndSet(event) == null) {
                loop.callbacks.run(() -> listener.accept(Objects.requireNonNull(snapshot.getAndSet(null))));
            }
        } else if (event instanceof RoomEvent.Began || event instanceof RoomEvent.Completed) {
            runBulky(() -> listener.accept(event));
        } else {
            loop.callbacks.run(() -> listener.accept(event));
        }
    }

    @Override
    public void onAdmitted(List<ChannelSpec> channels) {
        onAdmitted.accept(channels);
    }

    @Override
    public void onJoinRequest(int question, Applicant applicant) {
        ask(
                joinListener,
                new Asked<>(applicant, yes -> loop.tell(session -> session.answerJoin(question, yes, loop.now()))));
    }

    @Override
    public void onCheck(ByteString question, Interaction interaction) {
        ask(
                checkListener,
                new Asked<>(interaction, yes -> loop.tell(session -> session.answerCheck(question, yes, loop.now()))));
    }

    @Override
    public void onEnd(JoinException cause) {
        if (!loop.ready.completeExceptionally(cause)) {
            loop.callbacks.onEnd(cause);
        }
    }

    @Override
    public void onUpdate(Update update) {
        loop.callbacks.onUpdate(update);
    }

    @Override
    public void onEnter(Neighbour neighbour) {
        loop.callbacks.onEnter(neighbour);
    }

    @Override
    public void onLeave(Neighbour neighbour) {
        loop.callbacks.onLeave(neighbour);
    }

    @Override
    public void onBroadcast(Broadcast event) {
        loop.callbacks.onBroadcast(event);
    }

    @Override
    public void onMessage(Message message, Runnable taken) {
        loop.callbacks.onMessage(message, taken);
    }

    /** What others can make large or many waits only so far behind a game that has stalled. */
    private void runBulky(Runnable callback) {
        if (bulky.get() >= MOST_WAITING) {
            loop.session().agent().mesh().station().drop(Drop.BACKLOG);
            return;
        }
        bulky.incrementAndGet();
        loop.callbacks.run(() -> {
            bulky.decrementAndGet();
            callback.run();
        });
    }

    private <T> void ask(@Nullable Consumer<Question<T>> listener, Question<T> question) {
        if (listener == null) {
            question.answer(true);
        } else {
            runBulky(() -> listener.accept(question));
        }
    }
}
