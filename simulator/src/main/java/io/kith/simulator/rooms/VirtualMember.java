package io.kith.simulator.rooms;

import com.google.protobuf.ByteString;
import io.kith.agent.Applicant;
import io.kith.agent.Broadcast;
import io.kith.agent.Interaction;
import io.kith.agent.Invite;
import io.kith.agent.JoinException;
import io.kith.agent.Member;
import io.kith.agent.Message;
import io.kith.agent.Neighbour;
import io.kith.agent.RoomEvent;
import io.kith.agent.RoomRules;
import io.kith.agent.Update;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.relay.ByReciprocity;
import io.kith.agent.room.Papers;
import io.kith.agent.room.RoomGame;
import io.kith.agent.room.RoomSession;
import io.kith.agent.source.LeaseAhead;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.wire.DatagramSink;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.WakeUp;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One join of one player: the real session on a host of its own, and a game that keeps what it is told. */
final class VirtualMember implements RoomGame {
    final String name;
    final Host host;
    final Suite.Signer signer;
    final String player;
    final List<RoomEvent> events = new ArrayList<>();

    Predicate<Applicant> approves = applicant -> true;
    Predicate<Interaction> findsFair = interaction -> true;
    Consumer<RoomEvent> eventTap = event -> {};
    Consumer<Update> updateTap = update -> {};
    Consumer<Broadcast> broadcastTap = event -> {};
    Consumer<Message> messageTap = message -> {};

    private final Venue venue;
    private final AgentSetup setup;
    private final WakeUp wakeUp;
    private @Nullable RoomSession session;
    private @Nullable JoinException end;
    private boolean admitted;
    private boolean leaving;
    private long interactions;

    VirtualMember(Venue venue, String name, int uplinkKbps, Suite.Signer signer) {
        int uplink = AgentSetup.bytesPerSecond(uplinkKbps);
        this.venue = venue;
        this.name = name;
        this.host = venue.addHost(uplink);
        this.signer = signer;
        this.player = Papers.player(signer.publicKey());
        this.setup =
                new AgentSetup(venue.suite, venue.random.split(), uplink, uplink, LeaseAhead::new, new ByReciprocity());
        this.wakeUp = new WakeUp(venue.clock, this::resume);
    }

    VirtualMember found(RoomRules rules, Map<String, String> attributes) {
        return start(RoomSession.found(rules, self(attributes), setup, this::send, this, venue.clock.now()));
    }

    VirtualMember join(Invite invite, Map<String, String> attributes) {
        return start(RoomSession.join(invite, self(attributes), setup, this::send, this, venue.clock.now()));
    }

    RoomSession session() {
        return Objects.requireNonNull(session);
    }

    /** Admitted, and not crashed, leaving or put out. */
    boolean isPlaying() {
        return admitted && isAlive();
    }

    boolean isAlive() {
        return end == null && !leaving && !host.isDown();
    }

    boolean isHost() {
        return isPlaying() && session().host().equals(Optional.of(player));
    }

    Optional<JoinException> end() {
        return Optional.ofNullable(end);
    }

    List<String> table() {
        return session().members().stream().map(Member::player).toList();
    }

    <T extends RoomEvent> List<T> events(Class<T> kind) {
        return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    void publish(byte[] payload) {
        act((session, now) -> session.agent().publish(0, payload, now));
    }

    /** Begins and completes one. */
    void interact(String kind, byte[] outcome) {
        long number = ++interactions;
        act((session, now) -> {
            session.interact(new Interaction(player, number, kind, new byte[0], new byte[0]), false, now);
            session.interact(new Interaction(player, number, kind, new byte[0], outcome), true, now);
        });
    }

    CompletableFuture<Long> save(byte[] state) {
        CompletableFuture<Long> acknowledged = new CompletableFuture<>();
        act((session, now) -> session.saveSnapshot(ByteString.copyFrom(state), acknowledged, now));
        return acknowledged;
    }

    void leave() {
        leaving = true;
        act(RoomSession::leave);
    }

    void crash() {
        host.powerOff();
    }

    void act(ObjLongConsumer<RoomSession> action) {
        if (!host.isDown()) {
            action.accept(session(), venue.clock.now());
            advance();
        }
    }

    @Override
    public void onEvent(RoomEvent event) {
        events.add(event);
        eventTap.accept(event);
    }

    @Override
    public void onAdmitted(List<ChannelSpec> channels) {
        admitted = true;
    }

    @Override
    public void onJoinRequest(int question, Applicant applicant) {
        venue.clock.after(0, () -> act((session, now) -> session.answerJoin(question, approves.test(applicant), now)));
    }

    @Override
    public void onCheck(ByteString question, Interaction interaction) {
        venue.clock.after(
                0, () -> act((session, now) -> session.answerCheck(question, findsFair.test(interaction), now)));
    }

    @Override
    public void onEnd(JoinException cause) {
        end = cause;
    }

    @Override
    public void onUpdate(Update update) {
        updateTap.accept(update);
    }

    @Override
    public void onBroadcast(Broadcast event) {
        broadcastTap.accept(event);
    }

    @Override
    public void onMessage(Message message, Runnable taken) {
        messageTap.accept(message);
        taken.run();
    }

    @Override
    public void onEnter(Neighbour neighbour) {}

    @Override
    public void onLeave(Neighbour neighbour) {}

    @Override
    public String toString() {
        return name;
    }

    private RoomSession.Self self(Map<String, String> attributes) {
        return new RoomSession.Self(signer, name, attributes, host.addresses());
    }

    private VirtualMember start(RoomSession started) {
        session = started;
        host.onDatagram((from, datagram) -> {
            started.receive(from, datagram, datagram.length, venue.clock.now());
            resume();
        });
        advance();
        return this;
    }

    private void send(InetSocketAddress to, byte[] datagram, int length, DatagramSink.Load load) {
        host.send(to, datagram, length);
    }

    private void resume() {
        if (!host.isDown() && session().keepsSending(venue.clock.now())) {
            wakeUp.by(session().dueAt());
        } else {
            advance();
        }
    }

    private void advance() {
        if (host.isDown()) {
            return;
        }
        session().advance(venue.clock.now());
        if (session().isGone()) {
            host.powerOff();
        } else {
            wakeUp.by(session().dueAt());
        }
    }
}
