package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.agent.mesh.Contact;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.room.Pulse;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.time.TokenBucket;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Another player that this one has a connection to, and what it has said first-hand. It may or may not be in the roll. */
final class Fellow {
    /** How long an unanswered question is held against it. */
    private static final long SILENCE_NANOS = seconds(3);

    final Contact contact;
    final ByteString sessionKey;
    final long metAt;

    /** Each signature costs half a millisecond to check. The burst covers a whole roll. */
    final TokenBucket signatures = new TokenBucket(60, 2 * RoomLimits.LINES);

    /** Each reply goes ahead of everything else, and each roll must be ranked. */
    final TokenBucket pulses = new TokenBucket(50, 50);

    final TokenBucket rolls = new TokenBucket(50, 200);

    /** Requests whose answers are large. */
    final TokenBucket requests = new TokenBucket(4, 8);

    /** Begin and complete messages, and broadcasts. The burst covers what piles up while a path is down. */
    final TokenBucket acts =
            new TokenBucket(4 * RoomLimits.INTERACTIONS_PER_SECOND, 30 * RoomLimits.INTERACTIONS_PER_SECOND);

    /** Hosts that it names and that we have never met. */
    final TokenBucket introductions = new TokenBucket(0.05, 2);

    /** Those that came with its rolls, by id. */
    final Map<Long, Profile> cards = new LinkedHashMap<>();

    /** The newest that has come, by any route. Null until a joiner has applied. */
    @Nullable
    Profile profile;

    List<Endpoint> addresses = List.of();

    /** The last roll in which we saw it present, or that we sent it. */
    Roll knows = Roll.EMPTY;

    /** The last roll that we believe it held too, from which a change is short when it is back from a split. */
    Roll shared = Roll.EMPTY;

    /** The last roll that it sent us. */
    Roll offered = Roll.EMPTY;

    /** Those before it that we have not taken up. Others may have, and may have voted under them. */
    final Deque<Roll> skipped = new ArrayDeque<>(0);

    long offeredAt = Nanos.LONG_AGO;

    Pulse pulse = Pulse.getDefaultInstance();
    long heardAt = Nanos.LONG_AGO;
    long answeredAt = Nanos.LONG_AGO;

    /** The start of the question that it has yet to answer. */
    long askedAt = Nanos.NEVER;

    long pingAt;

    /** Whether the question is repeated quickly and given up soon, because a change of host waits on it. */
    boolean urgent;

    /** When an update or a message of its own last came. That shows that it lives, though not that it does its part. */
    long activeAt = Nanos.LONG_AGO;

    int roundInARow;
    long silentAt = Nanos.LONG_AGO;
    long soughtAt = Nanos.LONG_AGO;

    /** There was no direct path then, so it is worth asking again as soon as one opens. */
    boolean soughtBlindly;

    /** When it last became present. */
    long seatedAt = Nanos.LONG_AGO;

    /** When it left, or was expelled or turned away. Nothing more that it says counts. */
    long goneAt = Nanos.NEVER;

    Fellow(Contact contact, ByteString sessionKey, long now) {
        this.contact = contact;
        this.sessionKey = sessionKey;
        this.metAt = now;
    }

    int member() {
        return contact.member();
    }

    boolean isGone() {
        return goneAt != Nanos.NEVER;
    }

    boolean isSilent(long now) {
        return now - silentAt < SILENCE_NANOS;
    }

    /** Whether it has said, at or after that time, that it follows this host. */
    boolean follows(int host, long since) {
        return heardAt >= since && pulse.getHost() == host && !isGone();
    }
}
