package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Detour;
import io.kith.protocol.rpc.Rights;
import io.kith.protocol.rpc.Terms;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.time.TokenBucket;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One join of one player in one world. It outlives a broken stream for as long as the agent may resume. */
final class Player {
    enum Presence {
        PRESENT,
        ABSENT,
        /** Resumed, and yet to say where it is: its pairs stay as they were. */
        UNKNOWN
    }

    final World world;
    final String id;
    final int member;
    final long joinedAtMillis;
    final ByteString publicKey;
    final Terms terms;
    final boolean observer;
    final Privacy privacy;
    final Outbox outbox;
    final Seating seating = new Seating();
    final Reachability reachability = new Reachability();

    @Nullable
    AgentLink link;

    boolean gone;
    Rights rights = Rights.getDefaultInstance();
    boolean wantsRemoteness;
    /** The date of the ticket or token that let it in. */
    long admittedByMillis;

    long heardAt;
    long arrivedAt;
    long sweepAt;
    long forgetAt;
    long renewAt;
    final TokenBucket reports = new TokenBucket(Tuning.REPORTS_PER_SECOND, Tuning.REPORTS_BURST);

    Presence presence = Presence.ABSENT;
    final Trajectory trajectory = new Trajectory();

    /** Null until it has moved in a world with a top speed. */
    @Nullable
    Leash leash;

    final Region.@Nullable Place[] places = new Region.Place[Space.LEVELS];
    /** Its index in its world's list. */
    int slot;
    /** The level of {@link Space} at which its next search starts. */
    int level;

    boolean crowded;
    long surveyAt;

    final Agenda agenda = new Agenda();

    /** The earliest time in its agenda. */
    long crossingAt = Nanos.NEVER;

    final Int2ObjectOpenHashMap<Contact> contacts = new Int2ObjectOpenHashMap<>(2);
    /** Every contact that is close, and some that have stopped being so since the last survey. */
    final List<Contact> neighbours = new ArrayList<>();

    int receivers;
    int nearPlayers;

    /** Its contacts with a bond: in all, on each channel, and those that are observers. */
    int bonds;

    final short[] boundByChannel = new short[Limits.CHANNELS];
    int observers;

    /** Whether a group mate went unbound for lack of room. */
    boolean lacksMates;

    long spareBytesPerSecond;
    long coordinate;
    /** Its index in the relay pool, or -1. */
    int poolSlot = -1;

    long wantedBytesPerSecond;
    long yieldableBytesPerSecond;
    boolean wantsYieldable;
    final TokenBucket offerAnswers = new TokenBucket(Tuning.OFFER_ANSWERS_PER_SECOND, Tuning.OFFER_ANSWERS_PER_SECOND);
    final Offered offered = new Offered();

    final TokenBucket bridged = new TokenBucket(Tuning.BRIDGED_PER_SECOND, Tuning.BRIDGED_BURST);

    int leases;
    boolean watched;
    /** Null unless it has reported since it was told that it is watched. */
    @Nullable
    List<Detour> detours;

    Player(World world, String id, int member, long joinedAtMillis, ByteString publicKey, Terms terms, PostRoom post) {
        this.world = world;
        this.id = id;
        this.member = member;
        this.joinedAtMillis = joinedAtMillis;
        this.publicKey = publicKey;
        this.terms = terms;
        this.observer = terms.getObserverRadius() > 0;
        this.privacy = new Privacy(id);
        this.outbox = new Outbox(this, post);
    }

    boolean present() {
        return presence == Presence.PRESENT;
    }

    boolean dense() {
        return nearPlayers > Tuning.DENSE_PLAYERS;
    }

    boolean server() {
        return observer || terms.getServer();
    }

    boolean restricted() {
        return (rights.getMayNotPublish() | rights.getMayNotListen()) != 0;
    }

    /** Whether others find it in the world's regions. */
    boolean visible() {
        return present() && !observer;
    }

    /** How many of those around it can receive its streams. */
    int places() {
        return Limits.RECEIVERS - observers;
    }

    /** The channels whose streams have room for one more receiver by a bond. */
    int openToBonds() {
        int open = 0;
        for (int channel = 0; channel < Limits.CHANNELS; channel++) {
            open |= boundByChannel[channel] < Limits.RECEIVERS ? 1 << channel : 0;
        }
        return open;
    }

    /** The claims that name this join. */
    TokenClaims.Builder join() {
        return TokenClaims.newBuilder()
                .setWorld(world.spec().name())
                .setPlayer(id)
                .setMember(member)
                .setJoinedAtMillis(joinedAtMillis);
    }

    /** Whether datagrams may pass straight between the two, as they must on each hop through a relay. */
    boolean mayExchangeWith(Player other) {
        return !reachability.overTls() && !other.reachability.overTls() && privacy.allows(other.privacy);
    }

    void announceAddresses(long now) {
        if (reachability.takeEffect(now)) {
            reconsiderPairs();
        }
    }

    /** Has each pair of this player checked for addresses and rights to give or to withdraw. */
    void reconsiderPairs() {
        for (Contact contact : contacts.values()) {
            if (contact.mirror != null) {
                outbox.reconsider(contact);
                contact.mirror.owner.outbox.reconsider(contact.mirror);
            }
        }
    }
}
