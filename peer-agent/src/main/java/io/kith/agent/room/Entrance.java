package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.agent.Invite;
import io.kith.agent.JoinException;
import io.kith.agent.core.Agent;
import io.kith.protocol.Endpoints;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.room.Charter;
import io.kith.protocol.rpc.room.InviteBody;
import io.kith.protocol.rpc.room.Note;
import io.kith.protocol.rpc.room.Passing;
import io.kith.protocol.rpc.room.Rejection;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.Welcome;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way in, from both sides: invites, the datagrams that have no connection yet, and the welcome or the refusal. */
final class Entrance {
    /** With a gateway one is enough, which keeps the invite short. */
    private static final int DOORS = 3;

    private final InviteBody invite;
    private final Agent agent;
    private final Membership room;
    private final DatagramSink socket;
    private final Consumer<JoinException> end;
    private final @Nullable MeetingPoint meetingPoint;
    private @Nullable Knocker knocker;
    private boolean inside;
    private boolean founder = true;

    Entrance(InviteBody invite, Agent agent, Membership room, DatagramSink socket, Consumer<JoinException> end) {
        this.invite = invite;
        this.agent = agent;
        this.room = room;
        this.socket = socket;
        this.end = end;
        this.meetingPoint = invite.hasGateway() ? new MeetingPoint(agent, socket, invite) : null;
    }

    boolean isInside() {
        return inside;
    }

    void knock() {
        founder = false;
        knocker = new Knocker(invite, room.fellows, room.table, room.pulses, socket, meetingPoint);
    }

    void enter(Charter charter, ByteString asWritten) {
        inside = true;
        knocker = null;
        room.sponsor.setCharter(asWritten);
        agent.setChannels(charter.getChannelsList());
        room.game.onAdmitted(charter.getChannelsList());
        if (meetingPoint != null) {
            meetingPoint.setInside();
        }
    }

    Optional<String> awaited() {
        if (inside && !founder) {
            return Optional.empty();
        }
        if (knocker != null && knocker.wasAnswered()) {
            return Optional.of("the host has not approved the join");
        }
        if (meetingPoint != null && meetingPoint.seen().getPort() == 0) {
            return Optional.of(
                    meetingPoint.isFull()
                            ? "the gateway is full"
                            : "the gateway has not answered: it is down, or its admission key is another");
        }
        return inside ? Optional.empty() : Optional.of("no member has answered");
    }

    /** Names this member first, and then the best-ranked others, so that it outlasts any one of them. */
    Invite invite() {
        Roll roll = room.table.roll();
        Entry own = roll.entry(room.fellows.self());
        Stream<Endpoint> ownDoors = Addresses.all(
                        own == null ? Endpoint.getDefaultInstance() : own.line().getSeen(), room.table.own())
                .limit(DOORS);
        Stream<Endpoint> others = roll.inLineAfter(room.fellows.self())
                .map(room.fellows::living)
                .map(fellow -> fellow == null
                        ? null
                        : fellow.contact.connection().path().address())
                .filter(Objects::nonNull)
                .limit(DOORS - 1)
                .map(Endpoints::of);
        return new Invite(invite.toBuilder()
                .setSecret(roll.secret())
                .clearDoors()
                .addAllDoors(Stream.concat(ownDoors, others)
                        .distinct()
                        .limit(meetingPoint == null ? Long.MAX_VALUE : 1)
                        .toList())
                .build());
    }

    void tick(long now) {
        if (meetingPoint != null) {
            meetingPoint.tick(now);
        }
        if (knocker != null) {
            knocker.tick(now);
        }
    }

    void onPostcard(InetSocketAddress from, byte[] datagram, int length, long now) {
        if (Postcard.room(datagram) != invite.getRoom()) {
            room.fellows.drop(Drop.UNKNOWN_CONNECTION);
            return;
        }
        MeetingPoint gateway = meetingPoint;
        Note note = gateway == null ? null : gateway.read(from, datagram, length, now);
        if (gateway == null || note == null) {
            onKnockOrAnswer(
                    from,
                    reply -> socket.send(from, reply, reply.length, DatagramSink.Load.CONTROL),
                    true,
                    datagram,
                    length,
                    now);
        } else if (note.hasPassing()) {
            Passing passing = note.getPassing();
            byte[] inner = passing.getDatagram().toByteArray();
            if (Postcard.isOne(inner, inner.length) && Papers.isAddress(passing.getSeen())) {
                onKnockOrAnswer(
                        Endpoints.address(passing.getSeen()),
                        reply -> gateway.pass(passing.getMember(), reply),
                        false,
                        inner,
                        inner.length,
                        now);
            }
        } else {
            onEnrolled(gateway.seen());
        }
    }

    /** False for a message that is not about this player's own admission. */
    boolean onMessage(Fellow from, RoomMessage message, long now) {
        boolean doorman = knocker != null && knocker.hasAppliedTo(from);
        if (message.hasRejection() && message.getRejection().getMember() == room.fellows.self()) {
            if (doorman || (inside && mayTurnAway(from))) {
                end.accept(refusal(message.getRejection().getCause()));
            }
            return true;
        }
        if (doorman && message.hasWelcome()) {
            onWelcome(from, message.getWelcome(), now);
        } else if (doorman && message.hasFarewell()) {
            room.fellows.dismiss(from, now);
        }
        return !inside || message.hasWelcome();
    }

    /** The host may. So may any member, where this player joined a side that has now lost, and the other will not have it. */
    private boolean mayTurnAway(Fellow from) {
        Roll roll = room.table.roll();
        Entry own = roll.entry(room.fellows.self());
        boolean provisional = own == null || !own.line().getVotes();
        return (from.member() == room.succession.host() && provisional)
                || (from.member() == roll.host() && !room.panel.isVoteOpenOn(from.member()))
                || (from.knows.id() != 0 && provisional && !(room.succession.isSeated() && roll.hasMajority()));
    }

    private void onWelcome(Fellow from, Welcome welcome, long now) {
        Charter charter = welcome.getCharter().size() <= RoomLimits.CHARTER_BYTES
                        && Papers.fingerprint(welcome.getCharter()) == invite.getRoom()
                ? Papers.parse(Charter.parser(), welcome.getCharter())
                : null;
        Roll roll = charter != null && Papers.allowed(() -> RoomLimits.check(charter))
                ? room.reader.read(from, charter, welcome.getRoll(), now)
                : null;
        if (charter == null || roll == null || !roll.isPresent(room.fellows.self())) {
            room.fellows.dismiss(from, now);
            return;
        }
        enter(charter, welcome.getCharter());
        room.expulsions.inherit(welcome.getExpelled());
        room.leadership.adopt(roll, now);
        room.succession.follow(roll.host(), now);
    }

    private void onEnrolled(Endpoint seen) {
        List<Endpoint> own = room.table.own().card().getAddressesList();
        if (seen.getPort() != 0 && inside && !own.contains(seen)) {
            room.describe(card -> card.clearAddresses()
                    .addAddresses(seen)
                    .addAllAddresses(
                            own.stream().limit(RoomLimits.OWN_ADDRESSES - 1).toList()));
        } else if (seen.getPort() != 0 && knocker != null) {
            knocker.knockAtGateway();
        }
    }

    private void onKnockOrAnswer(
            InetSocketAddress from, Consumer<byte[]> route, boolean direct, byte[] datagram, int length, long now) {
        if (inside) {
            byte[] answer = room.door.onKnock(from, datagram, length, now);
            if (answer != null) {
                route.accept(answer);
            }
        } else if (knocker != null && !knocker.onAnswer(from, route, direct, datagram, length, now)) {
            end.accept(refusal(Rejection.Cause.CAUSE_REVOKED));
        }
    }

    private static JoinException refusal(Rejection.Cause cause) {
        return switch (cause) {
            case CAUSE_LOCKED -> new JoinException(JoinException.Reason.REFUSED, "The room is locked");
            case CAUSE_FULL -> new JoinException(JoinException.Reason.REFUSED, "The room is full");
            case CAUSE_EXPELLED ->
                new JoinException(JoinException.Reason.EJECTED, "This player has been expelled from the room");
            case CAUSE_REVOKED ->
                new JoinException(JoinException.Reason.EXPIRED, "The invite has been revoked; ask for a new one");
            case CAUSE_REPLACED ->
                new JoinException(JoinException.Reason.REPLACED, "The same player has joined the room again");
            default -> new JoinException(JoinException.Reason.REFUSED, "The host declined the join");
        };
    }
}
