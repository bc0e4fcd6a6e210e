package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.room.Application;
import io.kith.protocol.rpc.room.Rejection;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.Welcome;
import io.kith.protocol.wire.Drop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts players to the host, and keeps doing so through a change of host: joiners who knocked here, and those whom
 * another host admitted and who have been heard since.
 */
final class Sponsor {
    private static final long WAIT_NANOS = seconds(35);
    private static final long REPEAT_NANOS = seconds(2);

    private final Fellows fellows;
    private final Table table;
    private final Expulsions expulsions;
    private final Forward forward;
    private final Map<Fellow, Guest> guests = new LinkedHashMap<>();
    private ByteString charter = ByteString.EMPTY;

    /** Takes an application to the host, which may be this member. */
    interface Forward {
        void to(int host, Application application, long now);
    }

    private static final class Guest {
        final Endpoint seen;
        final long since;

        @Nullable
        Application application;

        int toldHost;
        long toldAt;

        Guest(Endpoint seen, long since) {
            this.seen = seen;
            this.since = since;
        }
    }

    Sponsor(Fellows fellows, Table table, Expulsions expulsions, Forward forward) {
        this.fellows = fellows;
        this.table = table;
        this.expulsions = expulsions;
        this.forward = forward;
    }

    static ByteString proof(ByteString secret, ByteString sessionKey) {
        return Postcard.tag(secret, sessionKey);
    }

    /** As the founder wrote it, since the room's id is the hash of those bytes. */
    void setCharter(ByteString charter) {
        this.charter = charter;
    }

    boolean hasRoom() {
        return guests.size() < RoomLimits.MEMBERS;
    }

    boolean isGuest(Fellow fellow) {
        return guests.containsKey(fellow);
    }

    void expect(Fellow guest, Endpoint seen, long now) {
        guests.put(guest, new Guest(seen, now));
    }

    /** Coming on the connection, the card proves that its player holds the session key. */
    void onApplication(Fellow from, Application given, long now) {
        Guest guest = guests.get(from);
        Profile profile = guest == null || guest.application != null ? null : fellows.check(given.getCard(), from, now);
        if (guest == null
                || profile == null
                || !profile.card().getSessionKey().equals(from.sessionKey)
                || given.getProof().size() != Postcard.KEY_BYTES) {
            fellows.drop(Drop.UNEXPECTED);
            return;
        }
        fellows.meet(profile, now);
        Application.Builder application = Application.newBuilder()
                .setCard(profile.signed())
                .setProof(given.getProof())
                .setSeen(guest.seen);
        guest.application = (Papers.isAddress(given.getDoor())
                        ? application.setDoor(Addresses.bare(given.getDoor()))
                        : application)
                .build();
    }

    void onRejection(Rejection rejection, long now) {
        Fellow fellow = fellows.get(rejection.getMember());
        if (fellow != null && guests.remove(fellow) != null) {
            fellows.send(fellow, RoomMessage.newBuilder().setRejection(rejection), now);
            fellows.dismiss(fellow, now);
        }
    }

    /** Takes a fellow up if it was in an earlier roll of ours, is not in this one, and has just been heard. */
    void consider(Fellow fellow, long now) {
        boolean missing =
                fellow.heardAt >= now - Pulses.WATCH_NANOS && table.roll().entry(fellow.member()) == null;
        Entry old = missing ? fellow.knows.entry(fellow.member()) : null;
        if (old != null && !fellow.isGone() && !isGuest(fellow) && hasRoom()) {
            Guest returning = new Guest(old.line().getSeen(), now);
            returning.application = Application.newBuilder()
                    .setCard(old.profile().signed())
                    .setProof(proof(fellow.knows.secret(), fellow.sessionKey))
                    .setSeen(returning.seen)
                    .setReturning(true)
                    .build();
            guests.put(fellow, returning);
        }
    }

    void review(int host, long now) {
        if (guests.isEmpty()) {
            return;
        }
        for (Fellow fellow : List.copyOf(guests.keySet())) {
            Guest guest = guests.get(fellow);
            if (guest != null && attend(fellow, guest, host, now)) {
                guests.remove(fellow);
            }
        }
    }

    /** True once there is no more to do for it. */
    private boolean attend(Fellow fellow, Guest guest, int host, long now) {
        Application application = guest.application;
        if (application != null && table.roll().isPresent(fellow.member())) {
            if (!application.getReturning()) {
                Welcome.Builder welcome = Welcome.newBuilder()
                        .setCharter(charter)
                        .setRoll(table.roll().changeFrom(Roll.EMPTY, profile -> profile.member() == fellow.member()))
                        .setExpelled(expulsions.recent());
                fellows.send(fellow, RoomMessage.newBuilder().setWelcome(welcome), now);
            }
            return true;
        }
        if (application != null && host != 0 && (host != guest.toldHost || now - guest.toldAt > REPEAT_NANOS)) {
            guest.toldHost = host;
            guest.toldAt = now;
            forward.to(host, application, now);
        }
        return fellow.isGone() || now - guest.since > WAIT_NANOS;
    }
}
