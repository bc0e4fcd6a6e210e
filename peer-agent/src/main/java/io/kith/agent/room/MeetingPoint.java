package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.agent.core.Agent;
import io.kith.protocol.Endpoints;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.GatewayIntroduction;
import io.kith.protocol.rpc.room.Enrol;
import io.kith.protocol.rpc.room.Enrolled;
import io.kith.protocol.rpc.room.InviteBody;
import io.kith.protocol.rpc.room.Note;
import io.kith.protocol.rpc.room.Passing;
import io.kith.protocol.wire.DatagramSink;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** This player's seat at the room's gateway, which passes knocks on, shows it its own address and is its fallback. */
final class MeetingPoint {
    private static final long RETRY_NANOS = millis(500);

    /** This is also how soon a gateway that has restarted is found again. */
    private static final long RENEW_NANOS = seconds(5);

    private static final long LONGEST_RETRY_NANOS = seconds(30);
    private static final int MOST_SALTS = 1024;

    private final Agent agent;
    private final DatagramSink socket;
    private final InviteBody invite;
    private final InetSocketAddress address;

    /** A connection is never made twice with one salt. */
    private final Set<ByteString> salts = new HashSet<>();

    private ByteString cookie = ByteString.EMPTY;
    private Endpoint seen = Endpoint.getDefaultInstance();
    private long nonce;
    private long enrolAt;
    private int unanswered;
    private boolean inside;
    private boolean full;

    MeetingPoint(Agent agent, DatagramSink socket, InviteBody invite) {
        this.agent = agent;
        this.socket = socket;
        this.invite = invite;
        this.address = Endpoints.address(invite.getGateway());
        this.nonce = agent.mesh().station().random().nextLong();
    }

    /** Where the gateway sees this player; empty until it has said. */
    Endpoint seen() {
        return seen;
    }

    boolean isFull() {
        return full;
    }

    void setInside() {
        inside = true;
        enrolAt = 0;
    }

    void tick(long now) {
        if (now >= enrolAt) {
            enrolAt = now + Math.min(LONGEST_RETRY_NANOS, RETRY_NANOS * ++unanswered);
            send(Postcard.request(
                    invite.getRoom(),
                    invite.getPass(),
                    note().setCookie(cookie)
                            .setEnrol(Enrol.newBuilder().setNonce(nonce).setInside(inside))));
        }
    }

    /** @param member 0 for any who is inside */
    void pass(int member, byte[] datagram) {
        if (!salts.isEmpty()) {
            send(Postcard.write(
                    invite.getRoom(),
                    invite.getPass(),
                    note().setPassing(Passing.newBuilder()
                            .setMember(member)
                            .setDatagram(ByteString.copyFrom(datagram)))));
        }
    }

    /** Null if it is not the gateway's. An answer to an enrolment has been acted on. */
    @Nullable
    Note read(InetSocketAddress from, byte[] datagram, int length, long now) {
        Note note = from.equals(address) ? Postcard.read(datagram, length, invite.getPass()) : null;
        if (note != null && note.hasEnrolled() && note.getEnrolled().getNonce() == nonce) {
            onEnrolled(note.getEnrolled(), note.getCookie(), now);
        }
        return note;
    }

    private void onEnrolled(Enrolled enrolled, ByteString newCookie, long now) {
        nonce = agent.mesh().station().random().nextLong();
        cookie = newCookie;
        full = enrolled.getFull();
        if (enrolled.getSalt().isEmpty()) {
            enrolAt = full || unanswered > 3 ? enrolAt : now;
            tick(now);
            return;
        }
        unanswered = 0;
        enrolAt = now + RENEW_NANOS;
        seen = Papers.isAddress(enrolled.getSeen()) ? Addresses.bare(enrolled.getSeen()) : seen;
        if (enrolled.getGatewayKey().size() == Suite.PUBLIC_KEY_BYTES
                && salts.size() < MOST_SALTS
                && salts.add(enrolled.getSalt())) {
            Papers.allowed(() -> agent.setGateway(
                    GatewayIntroduction.newBuilder()
                            .setPublicKey(enrolled.getGatewayKey())
                            .setSalt(enrolled.getSalt())
                            .addAddresses(invite.getGateway())
                            .build(),
                    now));
        }
    }

    private Note.Builder note() {
        return Note.newBuilder().setSessionKey(agent.mesh().station().publicKey());
    }

    private void send(byte[] datagram) {
        socket.send(address, datagram, datagram.length, DatagramSink.Load.CONTROL);
    }
}
