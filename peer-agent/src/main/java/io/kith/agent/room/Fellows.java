package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.agent.core.Agent;
import io.kith.agent.mesh.Contact;
import io.kith.protocol.Limits;
import io.kith.protocol.link.Lanes;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Proximity;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.Signed;
import io.kith.protocol.wire.Drop;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The players that this one has connections to, kept in step with the agent's contacts, and the way to write to them. */
final class Fellows {
    /** Those in the roll, those who have just left it, and joiners. */
    private static final int MOST = 2 * RoomLimits.LINES + 64;

    /** Long enough for a last message to be repeated. */
    private static final long LINGER_NANOS = seconds(3);

    private static final long STRANGER_NANOS = seconds(60);
    private static final int MOST_RETIRED = 65_536;

    private final Agent agent;
    private final Papers papers;
    private final int self;
    private final Map<Integer, Fellow> byNumber = new LinkedHashMap<>();

    /** A connection that was dropped is never made again, since its nonces would repeat. */
    private final Set<Integer> retired = new LinkedHashSet<>();

    private final Map<String, Fellow> streaming = new HashMap<>();

    Fellows(Agent agent, Papers papers) {
        this.agent = agent;
        this.papers = papers;
        this.self = Postcard.member(sessionKey());
    }

    int self() {
        return self;
    }

    ByteString sessionKey() {
        return agent.mesh().station().publicKey();
    }

    @Nullable
    Fellow get(int member) {
        return byNumber.get(member);
    }

    /** Null unless it is known and not gone. */
    @Nullable
    Fellow living(int member) {
        Fellow fellow = byNumber.get(member);
        return fellow == null || fellow.isGone() ? null : fellow;
    }

    Collection<Fellow> all() {
        return byNumber.values();
    }

    /** The others who are present in this roll. */
    List<Fellow> in(Roll roll) {
        return all().stream()
                .filter(fellow -> !fellow.isGone() && roll.isPresent(fellow.member()))
                .toList();
    }

    /** The fellow with this key, made if it is new. Null if the key is unusable, or its number is or was another's. */
    @Nullable
    Fellow meet(ByteString sessionKey, String player, long now) {
        int member = Postcard.member(sessionKey);
        Fellow known = byNumber.get(member);
        if (known != null) {
            return known.sessionKey.equals(sessionKey) ? known : null;
        }
        if (member == 0 || member == self || retired.contains(member) || byNumber.size() >= MOST) {
            return null;
        }
        agent.introduce(
                Introduction.newBuilder()
                        .setMember(member)
                        .setPlayer(player)
                        .setPublicKey(sessionKey)
                        .setSalt(Postcard.bytes(papers.room()))
                        .build(),
                now);
        Contact contact = agent.mesh().contact(member);
        if (contact == null) {
            return null;
        }
        Fellow fellow = new Fellow(contact, sessionKey, now);
        byNumber.put(member, fellow);
        return fellow;
    }

    /** Meets the card's owner, and keeps the card if it is the newest. Null if that session is another player's. */
    @Nullable
    Fellow meet(Profile profile, long now) {
        Fellow fellow = meet(profile.card().getSessionKey(), profile.player(), now);
        if (fellow == null || (fellow.profile != null && !fellow.profile.key().equals(profile.key()))) {
            return null;
        }
        if (fellow.profile == null
                || profile.card().getVersion() > fellow.profile.card().getVersion()) {
            fellow.profile = profile;
            fellow.contact.setPlayer(profile.player());
        }
        return fellow;
    }

    /** Checks a card that {@code from} has sent, at its expense. */
    @Nullable
    Profile check(Signed card, Fellow from, long now) {
        return affords(from, now) ? Profile.check(papers, card) : null;
    }

    boolean verifies(Fellow from, Papers.Label label, ByteString playerKey, Signed signed, long now) {
        return affords(from, now) && papers.verifies(label, playerKey, signed.getBody(), signed.getSignature());
    }

    void setAddresses(Fellow fellow, List<Endpoint> addresses, long now) {
        if (!addresses.isEmpty() && !addresses.equals(fellow.addresses)) {
            fellow.addresses = addresses;
            agent.setAddresses(fellow.member(), addresses, now);
        }
    }

    /** Starts the search for a direct path afresh, without the pauses that earlier failures have earned. */
    void reopen(Fellow fellow, long now) {
        if (!fellow.contact.isReachable() && !fellow.addresses.isEmpty()) {
            fellow.contact.connection().path().withdraw();
            agent.setAddresses(fellow.member(), fellow.addresses, now);
        }
    }

    /** Sends at once whatever has been waiting out a long timeout. */
    void hasten(Fellow fellow, long now) {
        fellow.contact.connection().lanes().hasten(now);
        agent.mesh().uplink().watch(fellow.contact);
    }

    void onUpdate(String player, long now) {
        Fellow fellow = streaming.get(player);
        if (fellow != null) {
            fellow.activeAt = now;
        }
    }

    void setAudience(Fellow fellow, int channels, long now) {
        if (fellow.contact.audience() != channels) {
            if (channels == 0) {
                streaming.remove(fellow.contact.player(), fellow);
            } else {
                streaming.put(fellow.contact.player(), fellow);
            }
            agent.setProximity(
                    Proximity.newBuilder()
                            .setMember(fellow.member())
                            .setAudience(channels)
                            .build(),
                    now);
        }
    }

    void send(Fellow to, RoomMessage.Builder message, long now) {
        send(List.of(to), message, now);
    }

    void send(Collection<Fellow> to, RoomMessage.Builder message, long now) {
        ByteString bytes = message.build().toByteString();
        if (bytes.size() > Limits.MESSAGE_BYTES) {
            drop(Drop.TOO_LONG);
            return;
        }
        for (Fellow fellow : to) {
            if (!agent.mesh().uplink().sendReliably(fellow.contact, Lanes.ROOM, bytes, now)) {
                drop(Drop.BACKLOG);
            }
        }
    }

    void drop(Drop reason) {
        agent.mesh().station().drop(reason);
    }

    void dismiss(Fellow fellow, long now) {
        fellow.goneAt = Math.min(fellow.goneAt, now);
        setAudience(fellow, 0, now);
    }

    /** Drops the connections to those who are gone, and to those outside the roll who have fallen silent. */
    void expire(Roll roll, long now) {
        for (Fellow fellow : List.copyOf(all())) {
            boolean forgotten = roll.entry(fellow.member()) == null
                    && now - Math.max(fellow.heardAt, fellow.metAt) > STRANGER_NANOS;
            if (forgotten || (fellow.isGone() && now - fellow.goneAt > LINGER_NANOS)) {
                byNumber.remove(fellow.member());
                agent.forget(fellow.member(), now);
                retired.add(fellow.member());
                Bounds.trim(retired, MOST_RETIRED);
            }
        }
    }

    boolean isGone(int member) {
        Fellow fellow = byNumber.get(member);
        return fellow == null ? retired.contains(member) : fellow.isGone();
    }

    private boolean affords(Fellow from, long now) {
        boolean affords = from.signatures.take(1, now);
        if (!affords) {
            drop(Drop.RATE_LIMITED);
        }
        return affords;
    }
}
