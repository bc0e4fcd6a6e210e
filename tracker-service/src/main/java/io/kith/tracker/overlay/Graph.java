package io.kith.tracker.overlay;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The overlay's links, and the pools that index its placed nodes. It keeps both ends of a link in step. */
final class Graph {
    /** The nodes at one depth, and those of them who can take another child. */
    record Tier(Pool all, Pool open) {}

    final List<Tier> tiers = new ArrayList<>();
    /** Those who forward and have no child, and so are free to take over another's place. */
    final Pool heirs = new Pool();
    /** Those who forward and may have another link. */
    final Pool roomy = new Pool();

    private final Set<Node> changed = new LinkedHashSet<>();
    private @Nullable Node root;

    @Nullable
    Node root() {
        return root;
    }

    /** Puts a node that has no place, with all that hangs on it, under a parent or else at the root. */
    void hang(Node node, @Nullable Node parent) {
        if (parent == null) {
            root = node;
        } else {
            uncross(node, parent);
            node.parent = parent;
            parent.children.add(node);
            shed(parent);
            touch(parent);
        }
        shed(node);
        touch(node);
        setDepths(node, parent == null ? 0 : parent.depth + 1);
    }

    /** Takes a node out of the tree, with all that hangs on it. */
    void unhang(Node node) {
        Node parent = node.parent;
        if (parent != null) {
            parent.children.remove(node);
            node.parent = null;
            touch(parent);
        } else if (node.equals(root)) {
            root = null;
        }
        touch(node);
        if (node.depth != Node.UNPLACED) {
            setDepths(node, Node.UNPLACED);
        }
    }

    /** Takes a node out of the tree alone, and returns its children, who have no place now. */
    List<Node> extract(Node node) {
        unhang(node);
        List<Node> orphans = List.copyOf(node.children);
        orphans.forEach(this::unhang);
        return orphans;
    }

    void cross(Node one, Node other) {
        one.crossings.add(other);
        other.crossings.add(one);
        touch(one);
        touch(other);
    }

    void uncross(Node one, Node other) {
        if (one.crossings.remove(other)) {
            other.crossings.remove(one);
            touch(one);
            touch(other);
        }
    }

    /** Branches come before crossings. */
    void shed(Node node) {
        while (node.room() < 0 && !node.crossings.isEmpty()) {
            uncross(node, node.crossings.get(0));
        }
    }

    /** Puts a node in the pools that it belongs in now. */
    void refile(Node node) {
        boolean placed = node.depth != Node.UNPLACED;
        heirs.set(node, placed && node.forwards() && node.children.isEmpty());
        roomy.set(node, placed && node.forwards() && node.room() > 0);
        if (placed) {
            if (node.depth == tiers.size()) {
                tiers.add(new Tier(new Pool(), new Pool()));
            }
            tiers.get(node.depth).all.set(node, true);
            tiers.get(node.depth).open.set(node, node.hasRoomForChild());
        }
    }

    /** Notes that its agent must be told. */
    void touch(Node node) {
        changed.add(node);
        refile(node);
    }

    /** The nodes whose links have changed since the last call. */
    List<Node> takeChanged() {
        List<Node> taken = new ArrayList<>(changed.size());
        // One by one, because clearing a set costs as much as the most that it ever held.
        changed.removeIf(taken::add);
        return taken;
    }

    private void setDepths(Node top, int depth) {
        Queue<Node> due = new ArrayDeque<>(List.of(top));
        for (Node node = due.poll(); node != null; node = due.poll()) {
            if (node.depth != Node.UNPLACED) {
                tiers.get(node.depth).all.set(node, false);
                tiers.get(node.depth).open.set(node, false);
            }
            node.depth = depth == Node.UNPLACED || node.parent == null ? depth : node.parent.depth + 1;
            refile(node);
            due.addAll(node.children);
        }
    }
}
