package io.kith.tracker.overlay;

import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.rpc.GossipLinks;
import io.kith.protocol.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A player's place in the overlay. */
final class Node {
    static final int UNPLACED = -1;

    /** Links to players who forward. With this many, a tenth of the world can fail and cut next to nobody off. */
    private static final int WANTED_SOURCES = 5;

    private static final int LEAF_SOURCES = 3;
    /** A crossing costs little, so even a slow uplink may have this many links. */
    private static final int FEWEST_ALLOWED_LINKS = 8;

    final Attendee player;
    final List<Node> children = new ArrayList<>(0);
    final List<Node> crossings = new ArrayList<>(0);

    @Nullable
    Node parent;

    int depth = UNPLACED;
    /** Smoothed, since it swings with the player's streams. */
    long spareBytesPerSecond;
    /** Others have found it failing, so it is a leaf for a while. */
    boolean shunned;

    long accusedAt = Nanos.LONG_AGO;
    int accuser;

    Node(Attendee player) {
        this.player = player;
        this.spareBytesPerSecond = player.spareBytesPerSecond();
    }

    void followSpare() {
        long reported = player.spareBytesPerSecond();
        spareBytesPerSecond = forwards() ? (3 * spareBytesPerSecond + reported) / 4 : reported;
    }

    /** The branches that it can afford, the one to its parent included. */
    int affordable() {
        return shunned
                ? 0
                : (int) Math.min(EventLimits.LINKS, spareBytesPerSecond / EventLimits.BRANCH_BYTES_PER_SECOND);
    }

    /** With fewer than two children for each, the tree would be a chain. */
    boolean forwards() {
        return affordable() >= 3;
    }

    int branches() {
        return children.size() + (parent == null ? 0 : 1);
    }

    boolean hasRoomForChild() {
        return forwards() && branches() < affordable();
    }

    /** With some slack, so that a small swing moves nobody. */
    boolean isOverloaded() {
        return !children.isEmpty() && (!forwards() || branches() > affordable() + affordable() / 4);
    }

    int links() {
        return branches() + crossings.size();
    }

    /** How many more links it may have; negative if it has too many. */
    int room() {
        return Math.max(FEWEST_ALLOWED_LINKS, affordable()) - links();
    }

    /** How many more of its links should lead to players who forward; negative if it has some to spare. */
    int lack() {
        int sources = 0;
        for (Node other : neighbours()) {
            sources += other.forwards() ? 1 : 0;
        }
        return (forwards() ? WANTED_SOURCES : LEAF_SOURCES) - sources;
    }

    boolean isLinkedTo(Node other) {
        return other.equals(parent) || equals(other.parent) || crossings.contains(other);
    }

    Attendee.Fit fit(Node other) {
        return equals(other) ? Attendee.Fit.FORBIDDEN : player.fit(other.player);
    }

    List<Node> neighbours() {
        List<Node> all = new ArrayList<>(crossings);
        all.addAll(children);
        if (parent != null) {
            all.add(parent);
        }
        return all;
    }

    GossipLinks describe() {
        GossipLinks.Builder links = GossipLinks.newBuilder().setLeaf(!forwards());
        if (parent != null) {
            links.addBranches(parent.player.member());
        }
        children.forEach(child -> links.addBranches(child.player.member()));
        crossings.forEach(other -> links.addCrossings(other.player.member()));
        return links.build();
    }
}
