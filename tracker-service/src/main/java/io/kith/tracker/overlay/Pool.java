package io.kith.tracker.overlay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A set of nodes from which samples are drawn, in a time that does not depend on its size. */
final class Pool {
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, Integer> slots = new HashMap<>();

    void set(Node node, boolean member) {
        if (member && !slots.containsKey(node)) {
            slots.put(node, nodes.size());
            nodes.add(node);
        } else if (!member && slots.containsKey(node)) {
            int slot = slots.remove(node);
            Node last = nodes.remove(nodes.size() - 1);
            if (slot < nodes.size()) {
                nodes.set(slot, last);
                slots.put(last, slot);
            }
        }
    }

    /** The suitable ones among some random draws, or among all where there are no more than that. */
    List<Node> sample(int draws, Predicate<Node> suitable, RandomGenerator random) {
        List<Node> sample = new ArrayList<>();
        boolean all = nodes.size() <= draws;
        int start = all && !nodes.isEmpty() ? random.nextInt(nodes.size()) : 0;
        for (int i = 0; i < Math.min(draws, nodes.size()); i++) {
            Node node = nodes.get(all ? (start + i) % nodes.size() : random.nextInt(nodes.size()));
            if (suitable.test(node)) {
                sample.add(node);
            }
        }
        return sample;
    }

    /** One of the candidates, with a chance in proportion to its links and to its spare uplink. Null if there is none. */
    static @Nullable Node preferentially(List<Node> candidates, RandomGenerator random) {
        Node chosen = null;
        double total = 0;
        for (Node node : candidates) {
            double weight = (1.0 + node.children.size()) * node.spareBytesPerSecond;
            total += weight;
            if (random.nextDouble() * total <= weight) {
                chosen = node;
            }
        }
        return chosen;
    }
}
