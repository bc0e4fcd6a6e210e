package io.kith.tracker.core;

import io.kith.protocol.rpc.Circle;
import io.kith.protocol.rpc.CircleQuery;
import io.kith.protocol.rpc.Sharing;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whom one player lets see its address: its own choice, its world's, and its friends and blocks. */
final class Privacy {
    enum Verdict {
        ALLOWED,
        DENIED,
        UNKNOWN
    }

    private record Known(long version, boolean withFriends, List<String> friends, Set<String> blocked) {}

    private final String player;
    private Sharing own = Sharing.SHARING_NOBODY;
    private Sharing mode = Sharing.SHARING_NOBODY;
    private @Nullable Known circle;
    /** Whether it lets everyone. Most do, and a search for relays asks that of a hundred players. */
    private boolean open;

    private long askAt;

    Privacy(String player) {
        this.player = player;
    }

    /** A choice that this build does not know is taken as the tightest. */
    void choose(Sharing choice, Sharing world) {
        own = choice == Sharing.UNRECOGNIZED ? Sharing.SHARING_NOBODY : choice;
        follow(world);
    }

    void follow(Sharing world) {
        mode = own.getNumber() > world.getNumber() ? own : world;
        open = letsEveryone();
        askAgain();
    }

    Verdict towards(Privacy other) {
        Verdict mine = lets(other.player);
        Verdict theirs = other.lets(player);
        return mine == Verdict.DENIED || theirs == Verdict.ALLOWED ? mine : theirs;
    }

    boolean allows(Privacy other) {
        return towards(other) == Verdict.ALLOWED;
    }

    /** Whether it is known that neither has blocked the other. */
    boolean isAtPeaceWith(Privacy other) {
        return circle != null
                && other.circle != null
                && !circle.blocked.contains(other.player)
                && !other.circle.blocked.contains(player);
    }

    boolean knowsBlocks() {
        return circle != null;
    }

    boolean friendsOnly() {
        return mode == Sharing.SHARING_FRIENDS;
    }

    boolean sharesWithNobody() {
        return mode == Sharing.SHARING_NOBODY;
    }

    List<String> friends() {
        return circle == null ? List.of() : circle.friends;
    }

    /** Whether it is time to ask for the circle, which the caller must then do. Blocks may matter beyond addresses. */
    boolean takeTurnToAsk(boolean blocksMatter, long now) {
        if (now < askAt || (sharesWithNobody() && !blocksMatter)) {
            return false;
        }
        askAt = now + (circle == null ? Tuning.CIRCLE_RETRY_NANOS : Tuning.CIRCLE_REFRESH_NANOS);
        return true;
    }

    void askAgain() {
        askAt = 0;
    }

    CircleQuery query() {
        CircleQuery.Builder query = CircleQuery.newBuilder().setPlayer(player).setWithFriends(friendsOnly());
        if (circle != null && circle.withFriends == friendsOnly()) {
            query.setKnownVersion(circle.version);
        }
        return query.build();
    }

    void learn(CircleQuery asked, Circle answer) {
        circle = new Known(
                answer.getVersion(),
                asked.getWithFriends(),
                answer.getFriendsList().stream().sorted().toList(),
                Set.copyOf(answer.getBlockedList()));
        open = letsEveryone();
    }

    private boolean letsEveryone() {
        return circle != null && circle.blocked.isEmpty() && !friendsOnly() && !sharesWithNobody();
    }

    private Verdict lets(String other) {
        if (open) {
            return Verdict.ALLOWED;
        }
        if (sharesWithNobody()) {
            return Verdict.DENIED;
        }
        if (circle == null) {
            return Verdict.UNKNOWN;
        }
        boolean stranger = friendsOnly() && Collections.binarySearch(circle.friends, other) < 0;
        return stranger || circle.blocked.contains(other) ? Verdict.DENIED : Verdict.ALLOWED;
    }
}
