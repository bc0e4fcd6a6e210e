package io.kith.agent.driver;

import com.google.protobuf.ByteString;
import io.kith.agent.Applicant;
import io.kith.agent.Interaction;
import io.kith.agent.Invite;
import io.kith.agent.JoinException;
import io.kith.agent.Member;
import io.kith.agent.PlayerKey;
import io.kith.agent.Question;
import io.kith.agent.Room;
import io.kith.agent.RoomEvent;
import io.kith.agent.RoomOptions;
import io.kith.agent.RoomRules;
import io.kith.agent.Snapshot;
import io.kith.agent.room.RoomLimits;
import io.kith.agent.room.RoomSession;
import io.kith.protocol.Endpoints;
import io.kith.protocol.time.TokenBucket;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** A {@link Room} on a real socket. */
public final class RoomPeer extends NetworkPeer<RoomSession> implements Room {
    private static final int MOST_BEGUN = 256;

    private final RoomLoop loop;
    private final RoomCallbacks game;
    private final PlayerKey key;
    private final String player;
    private final Set<CompletableFuture<?>> unsettled =
            Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    private final TokenBucket interactions =
            new TokenBucket(RoomLimits.INTERACTIONS_PER_SECOND, 2 * RoomLimits.INTERACTIONS_PER_SECOND);

    /** Guards the three that concern interactions. */
    private final Map<Long, Interaction> begun = new LinkedHashMap<>();

    private long interactionCount;
    private String room = "";

    @SuppressWarnings("FutureReturnValueIgnored") // Failing a future cannot itself fail.
    private RoomPeer(RoomOptions options) {
        this.key = options.key().orElseGet(PlayerKey::generate);
        this.player = key.player();
        this.loop = new RoomLoop(options.agent());
        this.game = new RoomCallbacks(loop, this::setChannels);
        loop.ended.thenRun(() -> List.copyOf(unsettled).forEach(future -> future.completeExceptionally(closed())));
    }

    /** See {@link io.kith.agent.Kith#host}. */
    public static Room host(RoomOptions options, RoomRules rules) {
        RoomPeer peer = new RoomPeer(options);
        List<InetSocketAddress> named =
                rules.gateway().map(RoomRules.Gateway::address).stream().toList();
        return peer.start(
                options,
                named,
                (self, setup, socket, now) -> RoomSession.found(rules, self, setup, socket, peer.game, now));
    }

    /** See {@link io.kith.agent.Kith#join}. */
    public static Room join(Invite invite, RoomOptions options) {
        RoomPeer peer = new RoomPeer(options);
        List<InetSocketAddress> named =
                new ArrayList<>(Endpoints.addresses(invite.body().getDoorsList()));
        if (invite.body().hasGateway()) {
            named.add(Endpoints.address(invite.body().getGateway()));
        }
        return peer.start(
                options,
                named,
                (self, setup, socket, now) -> RoomSession.join(invite, self, setup, socket, peer.game, now));
    }

    @Override
    public String player() {
        return player;
    }

    /** The room's id. */
    @Override
    public String world() {
        return room;
    }

    @Override
    public void moveTo(double x, double y, double z) {}

    @Override
    public void stepOut() {}

    @Override
    public Invite invite() {
        return loop.ask(RoomSession::invite).orElseThrow(RoomPeer::closed);
    }

    @Override
    public List<Member> members() {
        return loop.ask(RoomSession::members).orElse(List.of());
    }

    @Override
    public Optional<String> host() {
        return loop.ask(RoomSession::host).flatMap(Function.identity());
    }

    @Override
    public boolean hasMajority() {
        return loop.ask(RoomSession::hasMajority).orElse(false);
    }

    @Override
    public Optional<Snapshot> snapshot() {
        return loop.ask(RoomSession::snapshot).flatMap(Function.identity());
    }

    @Override
    public void onEvent(Consumer<RoomEvent> listener) {
        Objects.requireNonNull(listener);
        loop.tell(session -> game.setEventListener(listener));
    }

    @Override
    public void onJoinRequest(Consumer<Question<Applicant>> listener) {
        game.joinListener = Objects.requireNonNull(listener);
    }

    @Override
    public void onCheck(Consumer<Question<Interaction>> listener) {
        game.checkListener = Objects.requireNonNull(listener);
    }

    @Override
    public void setAttributes(Map<String, String> attributes) {
        Map<String, String> copy = Map.copyOf(attributes);
        RoomLimits.checkAttributes(copy);
        loop.tell(session -> session.setAttributes(copy, loop.now()));
    }

    @Override
    public Interaction begin(String kind, byte[] details) {
        RoomLimits.checkInteraction(kind, details.length, 0);
        synchronized (begun) {
            if (!interactions.take(1, loop.now())) {
                throw new IllegalStateException(
                        "A player may begin " + RoomLimits.INTERACTIONS_PER_SECOND + " interactions a second");
            }
            Interaction interaction = new Interaction(player, ++interactionCount, kind, details.clone(), new byte[0]);
            begun.put(interaction.number(), interaction);
            if (begun.size() > MOST_BEGUN) {
                begun.remove(begun.keySet().iterator().next());
            }
            loop.tell(session -> session.interact(interaction, false, loop.now()));
            return new Interaction(player, interaction.number(), kind, details, interaction.outcome());
        }
    }

    @Override
    public void complete(Interaction interaction, byte[] outcome) {
        RoomLimits.checkInteraction(interaction.kind(), 0, outcome.length);
        synchronized (begun) {
            Interaction own = interaction.player().equals(player) ? begun.remove(interaction.number()) : null;
            if (own == null) {
                throw new IllegalArgumentException("Interaction " + interaction.number() + " is not among the last "
                        + MOST_BEGUN + " that this player has begun and not completed");
            }
            Interaction complete = new Interaction(player, own.number(), own.kind(), own.details(), outcome.clone());
            loop.tell(session -> session.interact(complete, true, loop.now()));
        }
    }

    @Override
    public CompletableFuture<Long> saveSnapshot(byte[] state) {
        RoomLimits.checkSnapshot(state.length);
        ByteString copy = ByteString.copyFrom(state);
        return request((session, done) -> session.saveSnapshot(copy, done, loop.now()));
    }

    @Override
    public CompletableFuture<Void> setLocked(boolean locked) {
        return request((session, done) -> session.setLocked(locked, done, loop.now()));
    }

    @Override
    public CompletableFuture<Void> kick(String other) {
        Objects.requireNonNull(other);
        return request((session, done) -> session.kick(other, done, loop.now()));
    }

    @Override
    RoomLoop loop() {
        return loop;
    }

    /** The future completes off the network's thread, so what the game chains to it may block. */
    @SuppressWarnings("CollectionUndefinedEquality") // The set goes by identity.
    private <T> CompletableFuture<T> request(BiConsumer<RoomSession, CompletableFuture<T>> call) {
        CompletableFuture<T> done = new CompletableFuture<>();
        unsettled.add(done);
        if (isClosed()) {
            done.completeExceptionally(closed());
        } else {
            loop.tell(session -> call.accept(session, done));
        }
        return done.whenCompleteAsync((value, fault) -> unsettled.remove(done));
    }

    private Room start(RoomOptions options, List<InetSocketAddress> named, RoomLoop.Start start) {
        Duration timeout = options.agent().timeout();
        loop.start(options, key, named, start);
        try {
            loop.ready.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            room = HexFormat.of().toHexDigits(invite().body().getRoom());
            return this;
        } catch (ExecutionException e) {
            JoinException refusal = (JoinException) Objects.requireNonNull(e.getCause());
            throw new JoinException(refusal.reason(), String.valueOf(refusal.getMessage()));
        } catch (TimeoutException e) {
            String awaited =
                    loop.ask(RoomSession::awaited).flatMap(Function.identity()).orElse("the answer came too late");
            close();
            throw new JoinException(
                    JoinException.Reason.UNREACHABLE, "After " + timeout.toMillis() + " ms, " + awaited);
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
            throw new JoinException(JoinException.Reason.UNREACHABLE, "Interrupted while waiting for the room");
        }
    }

    private static IllegalStateException closed() {
        return new IllegalStateException("The room is closed");
    }
}
