package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.rpc.GossipNews;
import io.kith.protocol.rpc.GossipReport;
import io.kith.protocol.rpc.Sharing;
import io.kith.tracker.overlay.Attendee;
import io.kith.tracker.overlay.Herald;
import java.time.InstantSource;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Wakes a world's {@link Herald} at its first event, and from then on tells it of the players. */
final class Broadcasts {
    /** Enough to be a hub where nobody else can, and too little to be preferred: its links all take the gateway. */
    private static final long SECLUDED_BYTES_PER_SECOND = 4L * EventLimits.BRANCH_BYTES_PER_SECOND;

    private final List<Player> players;
    private final Introductions introductions;
    private final Suite suite;
    private final InstantSource calendar;
    private final RandomGenerator random;
    private @Nullable Herald herald;

    Broadcasts(
            List<Player> players,
            Introductions introductions,
            Suite suite,
            InstantSource calendar,
            RandomGenerator random) {
        this.players = players;
        this.introductions = introductions;
        this.suite = suite;
        this.calendar = calendar;
        this.random = random;
    }

    boolean isAwake() {
        return herald != null;
    }

    void onReport(Player player, GossipReport report, long now) {
        wake(now).onReport(new Guest(player), report, now);
    }

    boolean announce(ByteString payload, long now) {
        return wake(now).announce(payload);
    }

    void welcome(Player player) {
        if (herald != null) {
            herald.welcome(new Guest(player));
        }
    }

    void review(Player player, long now) {
        if (herald != null) {
            herald.review(new Guest(player), now);
        }
    }

    void remove(Player player, long now) {
        if (herald != null) {
            herald.remove(new Guest(player), now);
        }
    }

    void revoke(String player) {
        if (herald != null) {
            herald.revoke(player);
        }
    }

    void tick(long now) {
        if (herald != null) {
            herald.tick(now);
        }
    }

    private Herald wake(long now) {
        if (herald == null) {
            herald = new Herald(players.stream().map(Guest::new).toList(), suite, calendar, random, now);
        }
        return herald;
    }

    private final class Guest implements Attendee {
        private final Player player;

        Guest(Player player) {
            this.player = player;
        }

        @Override
        public String id() {
            return player.id;
        }

        @Override
        public int member() {
            return player.member;
        }

        @Override
        public long joinedAtMillis() {
            return player.joinedAtMillis;
        }

        @Override
        public boolean maySpeak() {
            return !player.observer;
        }

        @Override
        public long spareBytesPerSecond() {
            if (player.observer || !player.privacy.knowsBlocks()) {
                return 0;
            }
            boolean secluded = player.world.spec().sharing() == Sharing.SHARING_ANYONE
                    && (player.privacy.sharesWithNobody() || player.privacy.friendsOnly());
            return secluded
                    ? Math.min(SECLUDED_BYTES_PER_SECOND, player.spareBytesPerSecond)
                    : player.spareBytesPerSecond;
        }

        @Override
        public Fit fit(Attendee other) {
            Privacy theirs = ((Guest) other).player.privacy;
            if (!player.privacy.isAtPeaceWith(theirs)) {
                return Fit.FORBIDDEN;
            }
            return player.privacy.allows(theirs) ? Fit.DIRECT : Fit.TUNNELLED;
        }

        @Override
        public boolean meet(Attendee other, long now) {
            Contact contact = introductions.introduce(player, ((Guest) other).player, now);
            if (contact != null) {
                contact.keepUntil(now + Tuning.SILENCE_NANOS);
            }
            return contact != null;
        }

        @Override
        public GossipNews.Builder news() {
            return player.outbox.urgent().getGossipBuilder();
        }
    }
}
