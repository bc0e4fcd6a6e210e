package io.kith.tracker.overlay;

import io.kith.protocol.time.Nanos;
import io.kith.tracker.overlay.Attendee.Fit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Grows and heals a world's overlay: a shallow tree whose hubs have the most uplink to spare, and random crossings
 * that hold it together when hubs fail. Every choice is made from a sample of bounded size.
 */
final class Overlay {
    private static final int DRAWS = 16;
    private static final int CROSSING_DRAWS = 4;
    private static final int RIVAL_DRAWS = 2;
    /** How many times a hub's spare uplink another player needs to take its place. */
    private static final double PROMOTION_FACTOR = 1.5;

    private static final long ACCUSATION_NANOS = Nanos.seconds(10);
    private static final long SHUNNED_NANOS = Nanos.seconds(120);
    private static final List<Fit> USABLE = List.of(Fit.DIRECT, Fit.TUNNELLED);

    private final Graph graph = new Graph();
    private final RandomGenerator random;

    Overlay(RandomGenerator random) {
        this.random = random;
    }

    /** Finds a place for a node that has none, and for all that hangs on it. It stays unplaced if there is none. */
    void place(Node node) {
        if (graph.root() == null && node.forwards()) {
            graph.hang(node, null);
            return;
        }
        for (Fit fit : USABLE) {
            Node parent = parentFor(node, fit, graph.tiers.size());
            if (parent != null) {
                graph.hang(node, parent);
                return;
            }
        }
        graph.extract(node).forEach(this::place);
    }

    void remove(Node node) {
        List<Node> neighbours = node.neighbours();
        List.copyOf(node.crossings).forEach(other -> graph.uncross(node, other));
        vacate(node);
        neighbours.forEach(this::cross);
    }

    /** Follows changes in a node's uplink and in whom it may be linked to. Called for each about once a second. */
    void review(Node node, long now) {
        boolean forwarded = node.forwards();
        node.shunned &= now - node.accusedAt < SHUNNED_NANOS;
        node.followSpare();
        if (node.forwards() == forwarded) {
            graph.refile(node);
        } else {
            graph.touch(node);
        }
        for (Node other : node.neighbours()) {
            if (node.isLinkedTo(other) && (node.fit(other) == Fit.FORBIDDEN || !node.player.meet(other.player, now))) {
                cut(node, other);
            }
        }
        if (node.isOverloaded() || (node.depth == 0 && !node.forwards())) {
            vacate(node);
        }
        if (node.depth == Node.UNPLACED) {
            place(node);
        }
        if (node.children.isEmpty()) {
            rise(node);
        }
        graph.shed(node);
        dropSpareCrossing(node);
        cross(node);
    }

    /**
     * One player's word costs another only their crossing. When two say the same, the accused gives up its place and
     * is a leaf for a while.
     */
    void accuse(Node accuser, Node accused, long now) {
        if (!accuser.isLinkedTo(accused) || accused.shunned) {
            return;
        }
        accused.shunned = accused.accuser != accuser.player.member() && now - accused.accusedAt < ACCUSATION_NANOS;
        accused.accuser = accuser.player.member();
        accused.accusedAt = now;
        List<Node> neighbours = accused.neighbours();
        graph.uncross(accuser, accused);
        if (accused.shunned) {
            vacate(accused);
            place(accused);
            neighbours.forEach(this::cross);
        } else {
            cross(accuser);
        }
    }

    /** Gives a placed node the crossings that it lacks, to those who have the fewest links. */
    void cross(Node node) {
        for (int lack = Math.min(node.lack(), node.room()); lack > 0 && node.depth != Node.UNPLACED; lack--) {
            Node other = graph
                    .roomy
                    .sample(CROSSING_DRAWS, it -> !node.isLinkedTo(it) && node.fit(it) != Fit.FORBIDDEN, random)
                    .stream()
                    .min(Comparator.<Node, Fit>comparing(node::fit).thenComparingInt(Node::links))
                    .orElse(null);
            if (other != null) {
                graph.cross(node, other);
            }
        }
    }

    /** The root and a few others, at which an event can enter. */
    List<Node> entrances() {
        List<Node> entrances = new ArrayList<>(graph.roomy.sample(CROSSING_DRAWS, node -> node.depth > 0, random));
        Node root = graph.root();
        if (root != null) {
            entrances.add(root);
        }
        return entrances;
    }

    List<Node> takeChanged() {
        return graph.takeChanged();
    }

    /** Preferential attachment, within the shallowest tier that has room. */
    private @Nullable Node parentFor(Node node, Fit fit, int tiers) {
        for (int depth = 0; depth < tiers; depth++) {
            List<Node> candidates = graph.tiers.get(depth).open().sample(DRAWS, it -> node.fit(it) == fit, random);
            if (!candidates.isEmpty()) {
                return Pool.preferentially(candidates, random);
            }
        }
        return null;
    }

    /** Takes a node out of the tree. A hub's place goes to an heir, so that the tree keeps its shape. */
    private void vacate(Node node) {
        Node heir = node.children.isEmpty()
                ? null
                : graph.heirs.sample(DRAWS, it -> maySucceed(it, node), random).stream()
                        .max(Comparator.comparingLong(it -> it.spareBytesPerSecond))
                        .orElse(null);
        if (heir == null) {
            graph.extract(node).forEach(this::place);
        } else {
            succeed(heir, node);
        }
    }

    /** Moves a childless node to a free place nearer the root, or into that of a much weaker player. */
    private void rise(Node node) {
        int depth = node.depth == Node.UNPLACED ? graph.tiers.size() + 1 : node.depth;
        Node parent = parentFor(node, Fit.DIRECT, depth - 1);
        if (parent != null) {
            graph.unhang(node);
            graph.hang(node, parent);
            return;
        }
        for (int tier = 0; node.forwards() && tier < Math.min(depth, graph.tiers.size()); tier++) {
            for (Node rival : graph.tiers.get(tier).all().sample(RIVAL_DRAWS, it -> outdoes(node, it), random)) {
                if ((tier < depth - 1 || !rival.children.isEmpty()) && maySucceed(node, rival)) {
                    succeed(node, rival);
                    place(rival);
                    return;
                }
            }
        }
    }

    private static boolean outdoes(Node node, Node rival) {
        return node.affordable() > rival.affordable()
                && (!rival.forwards() || node.spareBytesPerSecond > PROMOTION_FACTOR * rival.spareBytesPerSecond);
    }

    private static boolean maySucceed(Node heir, Node node) {
        return !heir.equals(node) && (node.parent == null || heir.fit(node.parent) != Fit.FORBIDDEN);
    }

    private void succeed(Node heir, Node node) {
        Node parent = node.parent;
        graph.unhang(heir);
        List<Node> orphans = graph.extract(node);
        graph.hang(heir, parent);
        List<Node> left = new ArrayList<>();
        for (Node orphan : orphans) {
            if (heir.hasRoomForChild() && heir.fit(orphan) == Fit.DIRECT) {
                graph.hang(orphan, heir);
            } else {
                left.add(orphan);
            }
        }
        left.forEach(this::place);
    }

    private void cut(Node node, Node other) {
        if (node.crossings.contains(other)) {
            graph.uncross(node, other);
        } else {
            Node child = node.equals(other.parent) ? other : node;
            graph.unhang(child);
            place(child);
        }
    }

    private void dropSpareCrossing(Node node) {
        if (node.lack() < 0) {
            node.crossings.stream()
                    .filter(other -> other.lack() < 0)
                    .findFirst()
                    .ifPresent(other -> graph.uncross(node, other));
        }
    }
}
