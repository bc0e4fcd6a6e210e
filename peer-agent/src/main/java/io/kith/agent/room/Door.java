package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.room.Cookies;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.Note;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Drop;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Answers knocks, as any member may. A knock without the invite's secret costs a few HMACs and gets nothing; one with it
 * gets a cookie; and only one that brings the cookie back, and so is at its address, costs a key agreement and memory.
 */
final class Door {
    /** Secrets that are remembered after they are revoked, so that their holders can be told. */
    private static final int SECRETS = 4;

    private final Fellows fellows;
    private final Table table;
    private final Expulsions expulsions;
    private final Sponsor sponsor;
    private final long room;
    private final Cookies cookies;
    private final Set<ByteString> secrets = new LinkedHashSet<>();
    private final TokenBucket answers = new TokenBucket(100, 2 * RoomLimits.MEMBERS);
    private final TokenBucket guests = new TokenBucket(2, RoomLimits.MEMBERS);

    Door(Fellows fellows, Table table, Expulsions expulsions, Sponsor sponsor, long room, RandomGenerator random) {
        this.fellows = fellows;
        this.table = table;
        this.expulsions = expulsions;
        this.sponsor = sponsor;
        this.room = room;
        this.cookies = new Cookies(random);
    }

    void onRoll(Roll roll) {
        secrets.add(roll.secret());
        Bounds.trim(secrets, SECRETS);
    }

    /** Returns the answer, if there is to be one. */
    byte @Nullable [] onKnock(InetSocketAddress from, byte[] datagram, int length, long now) {
        if (length < Postcard.REQUEST_BYTES) {
            fellows.drop(Drop.TOO_SHORT);
            return null;
        }
        for (ByteString secret : secrets) {
            Note knock = Postcard.read(datagram, length, secret);
            if (knock != null && knock.getKnock() && Postcard.member(knock.getSessionKey()) != 0) {
                return answers.take(1, now) ? Postcard.write(room, secret, answer(from, knock, secret, now)) : null;
            }
        }
        fellows.drop(Drop.FORGED);
        return null;
    }

    private Note.Builder answer(InetSocketAddress from, Note knock, ByteString secret, long now) {
        ByteString key = knock.getSessionKey();
        Note.Builder answer = Note.newBuilder().setSessionKey(key);
        if (!secret.equals(table.roll().secret()) || expulsions.isSpent(secret)) {
            return answer.setRevoked(true);
        }
        if (cookies.accepts(knock.getCookie(), from, key, now)
                && fellows.get(Postcard.member(key)) == null
                && guests.take(1, now)) {
            Fellow guest = sponsor.hasRoom() ? fellows.meet(key, "", now) : null;
            if (guest != null) {
                fellows.setAddresses(guest, List.of(Endpoints.of(from)), now);
                sponsor.expect(guest, Endpoints.of(from), now);
            }
        }
        return answer.setAnswer(fellows.sessionKey()).setCookie(cookies.give(from, key, now));
    }
}
