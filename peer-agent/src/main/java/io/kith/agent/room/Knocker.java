package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.Application;
import io.kith.protocol.rpc.room.InviteBody;
import io.kith.protocol.rpc.room.Note;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.wire.DatagramSink;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A joiner's side of the door: knocks wherever the invite says, and applies to the first member that answers. */
final class Knocker {
    private static final long FIRST_RETRY_NANOS = millis(300);

    /** An address that never answers gets this many knocks, over 25 s, and no more. */
    private static final int TRIES = 12;

    private static final long LONGEST_RETRY_NANOS = seconds(3);

    /** After this long without a pulse from the member that answered, another may take its place. */
    private static final long ABANDON_NANOS = seconds(2);

    private final InviteBody invite;
    private final Fellows fellows;
    private final Table table;
    private final Pulses pulses;
    private final DatagramSink socket;
    private final @Nullable MeetingPoint meetingPoint;
    private final Set<Fellow> appliedTo = new HashSet<>();
    private @Nullable Doorway doorway;
    private int tries;
    private long knockAt;

    private record Doorway(Fellow fellow, Consumer<byte[]> route, ByteString cookie, long since) {}

    Knocker(
            InviteBody invite,
            Fellows fellows,
            Table table,
            Pulses pulses,
            DatagramSink socket,
            @Nullable MeetingPoint meetingPoint) {
        this.invite = invite;
        this.fellows = fellows;
        this.table = table;
        this.pulses = pulses;
        this.socket = socket;
        this.meetingPoint = meetingPoint;
    }

    boolean hasAppliedTo(Fellow fellow) {
        return appliedTo.contains(fellow);
    }

    boolean wasAnswered() {
        return !appliedTo.isEmpty();
    }

    void tick(long now) {
        Doorway open = doorway;
        if (open != null && (open.fellow.isGone() || now - Math.max(open.since, open.fellow.heardAt) > ABANDON_NANOS)) {
            doorway = null;
        } else if (open != null && now >= knockAt) {
            knockAt = now + FIRST_RETRY_NANOS;
            pulses.ask(open.fellow, now);
            if (open.fellow.heardAt < open.since) {
                open.route.accept(knock(open.cookie));
            }
        } else if (open == null && now >= knockAt && tries < TRIES) {
            knockAt = now + Math.min(LONGEST_RETRY_NANOS, FIRST_RETRY_NANOS * ++tries);
            byte[] knock = knock(ByteString.EMPTY);
            invite.getDoorsList()
                    .forEach(door ->
                            socket.send(Endpoints.address(door), knock, knock.length, DatagramSink.Load.CONTROL));
            knockAtGateway();
        }
    }

    void knockAtGateway() {
        if (meetingPoint != null && doorway == null) {
            meetingPoint.pass(0, knock(ByteString.EMPTY));
        }
    }

    /**
     * Returns false if the invite has been revoked.
     *
     * @param route takes a datagram back to whoever sent this
     */
    boolean onAnswer(
            InetSocketAddress from, Consumer<byte[]> route, boolean direct, byte[] datagram, int length, long now) {
        Note answer = Postcard.read(datagram, length, invite.getSecret());
        if (answer == null || !answer.getSessionKey().equals(fellows.sessionKey()) || doorway != null) {
            return true;
        }
        Fellow fellow = appliedTo.size() < TRIES ? fellows.meet(answer.getAnswer(), "", now) : null;
        if (fellow != null && !fellow.isGone()) {
            doorway = new Doorway(fellow, route, answer.getCookie(), now);
            knockAt = now + FIRST_RETRY_NANOS;
            route.accept(knock(answer.getCookie()));
            fellows.setAddresses(fellow, List.of(Endpoints.of(from)), now);
            if (appliedTo.add(fellow)) {
                Application.Builder application = Application.newBuilder()
                        .setCard(table.own().signed())
                        .setProof(Sponsor.proof(invite.getSecret(), fellows.sessionKey()));
                fellows.send(
                        fellow,
                        RoomMessage.newBuilder()
                                .setApplication(direct ? application.setDoor(Endpoints.of(from)) : application),
                        now);
            }
        }
        return !answer.getRevoked();
    }

    private byte[] knock(ByteString cookie) {
        return Postcard.request(
                invite.getRoom(),
                invite.getSecret(),
                Note.newBuilder()
                        .setSessionKey(fellows.sessionKey())
                        .setCookie(cookie)
                        .setKnock(true));
    }
}
