package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.agent.Interaction;
import io.kith.agent.Invite;
import io.kith.agent.Member;
import io.kith.agent.RoomRules;
import io.kith.agent.Snapshot;
import io.kith.agent.core.Agent;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.core.Session;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Role;
import io.kith.protocol.Endpoints;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.Card;
import io.kith.protocol.rpc.room.Charter;
import io.kith.protocol.rpc.room.InviteBody;
import io.kith.protocol.rpc.room.Pulse;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Topic;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** One join of one room: an {@link Agent}, and the mechanisms that stand in for a world's services. */
public final class RoomSession implements Session {
    private static final long TICK_NANOS = millis(50);
    private static final long CHORES_NANOS = seconds(1);

    /** After a tick this late, it was this process that stood still. */
    private static final long PAUSE_NANOS = millis(150);

    private final Agent agent;
    private final Lending lending = new Lending();
    private final Membership room;
    private final Entrance entrance;
    private final Departure departure;
    private final StreamShare streams;
    private long tickAt;
    private long choresAt;
    private boolean changed;

    /** Who the player is, and the addresses at which it believes that it can be reached. */
    public record Self(
            Suite.Signer signer, String name, Map<String, String> attributes, List<InetSocketAddress> addresses) {}

    private RoomSession(InviteBody invite, Self self, AgentSetup setup, DatagramSink socket, RoomGame game, long now) {
        agent = new Agent(setup, socket, lending, lending, new Overhearing(game, this::onUpdate), now);
        Card card = Card.newBuilder()
                .setPlayerKey(self.signer.publicKey())
                .setSessionKey(agent.mesh().station().publicKey())
                .setName(self.name)
                .addAllAttributes(Profile.columns(self.attributes))
                .addAllAddresses(self.addresses.stream()
                        .limit(RoomLimits.OWN_ADDRESSES)
                        .map(Endpoints::of)
                        .toList())
                .build();
        room = new Membership(agent, new Papers(setup.suite(), self.signer, invite.getRoom()), card, game);
        room.setTime(now);
        departure = new Departure(agent, room);
        entrance = new Entrance(invite, agent, room, socket, departure::end);
        streams = new StreamShare(agent, game);
        tickAt = now;
        agent.attach(Topic.ROOM, new Arrivals());
        agent.mesh().fallback().setGoBetweens(room.detours);
    }

    /** Makes a room, with this player as its host. */
    public static RoomSession found(
            RoomRules rules, Self self, AgentSetup setup, DatagramSink socket, RoomGame game, long now) {
        Charter charter = rules.charter().toBuilder()
                .setNonce(Postcard.newKey(setup.random()))
                .build();
        InviteBody.Builder invite = InviteBody.newBuilder().setRoom(Papers.fingerprint(charter.toByteString()));
        rules.gateway()
                .ifPresent(gateway -> invite.setGateway(Endpoints.of(gateway.address()))
                        .setPass(Postcard.pass(gateway.admissionKey(), invite.getRoom())));
        RoomSession session = new RoomSession(invite.build(), self, setup, socket, game, now);
        session.entrance.enter(charter, charter.toByteString());
        session.room.leadership.found(charter, now);
        session.room.review();
        return session;
    }

    /** Starts to knock. The game hears {@link RoomGame#onAdmitted} or {@link RoomGame#onEnd}, unless nobody answers. */
    public static RoomSession join(
            Invite invite, Self self, AgentSetup setup, DatagramSink socket, RoomGame game, long now) {
        RoomSession session = new RoomSession(invite.body(), self, setup, socket, game, now);
        session.entrance.knock();
        return session;
    }

    @Override
    public Agent agent() {
        return agent;
    }

    public Invite invite() {
        return entrance.invite();
    }

    /** What a join, or a founder's enrolment at its gateway, is still waiting for; empty once there is nothing. */
    public Optional<String> awaited() {
        return entrance.awaited();
    }

    public List<Member> members() {
        return room.table.members();
    }

    public Optional<String> host() {
        Entry host = room.succession.isSeated() ? room.table.roll().entry(room.succession.host()) : null;
        return Optional.ofNullable(host).map(entry -> entry.profile().player());
    }

    public boolean hasMajority() {
        return room.table.roll().hasMajority();
    }

    public Optional<Snapshot> snapshot() {
        return room.snapshots.latest();
    }

    public void setAttributes(Map<String, String> attributes, long now) {
        at(now).describe(card -> card.clearAttributes().addAllAttributes(Profile.columns(attributes)));
    }

    public void interact(Interaction interaction, boolean complete, long now) {
        at(now).interactions.send(interaction, complete, now);
    }

    @Override
    public void broadcast(byte[] payload, long now) {
        at(now).interactions.broadcast(payload, now);
    }

    public void saveSnapshot(ByteString state, CompletableFuture<Long> acknowledged, long now) {
        Leadership.Duties duties = at(now).leadership.duties();
        if (duties == null || !duties.recovery().isDone()) {
            acknowledged.completeExceptionally(notHost());
        } else {
            duties.safekeeping().save(state, acknowledged, now);
        }
    }

    public void setLocked(boolean locked, CompletableFuture<Void> done, long now) {
        Leadership.Duties duties = at(now).leadership.duties();
        if (duties == null) {
            done.completeExceptionally(notHost());
        } else {
            duties.clerk().setLocked(locked);
            done.complete(null);
        }
    }

    public void kick(String player, CompletableFuture<Void> done, long now) {
        at(now).kicks.kick(player, done, now);
    }

    public void answerJoin(int question, boolean approved, long now) {
        Leadership.Duties duties = at(now).leadership.duties();
        if (duties != null) {
            duties.admissions().answer(question, approved, now);
        }
    }

    public void answerCheck(ByteString question, boolean fair, long now) {
        at(now).panel.answer(question, fair, now);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long now) {
        room.setTime(now);
        if (!Postcard.isOne(datagram, length)) {
            agent.receive(from, datagram, length, now);
        } else if (!departure.hasBegun()) {
            entrance.onPostcard(from, datagram, length, now);
            changed = true;
        }
    }

    @Override
    public void advance(long now) {
        room.setTime(now);
        if (now >= tickAt) {
            tick(now);
        }
        if (changed && entrance.isInside() && !departure.hasBegun()) {
            changed = false;
            room.review();
            departure.endIfBanned();
        }
        agent.advance(now);
    }

    @Override
    public boolean keepsSending(long now) {
        room.setTime(now);
        return !changed && now < tickAt && agent.keepsSending(now);
    }

    @Override
    public long dueAt() {
        return Math.min(tickAt, agent.dueAt());
    }

    @Override
    public void leave(long now) {
        at(now);
        departure.leave(now);
    }

    @Override
    public boolean isGone() {
        return departure.isOver();
    }

    private Membership at(long now) {
        room.setTime(now);
        changed = true;
        return room;
    }

    private void tick(long now) {
        if (now - tickAt > PAUSE_NANOS) {
            room.pulses.forgive(now);
        }
        tickAt = now + TICK_NANOS;
        changed = true;
        if (departure.hasBegun()) {
            departure.tick(now);
            return;
        }
        streams.reserve(room.table.roll().ranked().size(), room.succession.isHosting());
        entrance.tick(now);
        room.pulses.tick(now);
        room.watch.tick(room.succession.host(), now);
        lending.tick(room.fellows, room.table.roll(), room.pulses, now);
        room.sendCardIfNew();
        if (now >= choresAt) {
            choresAt = now + CHORES_NANOS;
            room.fellows.expire(room.table.roll(), now);
            streams.tellOfThinning();
        }
    }

    private void onUpdate(String player) {
        room.fellows.onUpdate(player, room.now());
    }

    private static IllegalStateException notHost() {
        return new IllegalStateException("This member is not the host");
    }

    private final class Arrivals implements Role {
        @Override
        public void onPost(Contact from, ByteString bytes, boolean tunnelled, long now) {
            Fellow fellow = room.fellows.living(from.member());
            Pulse pulse = Papers.parse(Pulse.parser(), bytes);
            if (fellow == null || pulse == null) {
                room.fellows.drop(pulse == null ? Drop.MALFORMED : Drop.UNKNOWN_PLAYER);
            } else if (room.pulses.onPulse(fellow, pulse, tunnelled, now) && !departure.hasBegun()) {

                at(now).onPulse(fellow);
                lending.offerOf(fellow).ifPresent(offer -> agent.offer(List.of(offer), now));
            }
        }

        @Override
        public void onMessage(Contact from, int lane, ByteString bytes, long now) {
            Fellow fellow = room.fellows.living(from.member());
            RoomMessage message = Papers.parse(RoomMessage.parser(), bytes);
            if (fellow == null || message == null) {
                room.fellows.drop(message == null ? Drop.MALFORMED : Drop.UNKNOWN_PLAYER);
            } else if (!departure.hasBegun() && !entrance.onMessage(fellow, message, now)) {
                fellow.activeAt = now;
                room.onMessage(fellow, message);
            }
            changed = true;
        }

        @Override
        public void forget(Contact contact, long now) {
            room.detours.forget(contact);
            lending.forget(contact);
        }
    }
}
