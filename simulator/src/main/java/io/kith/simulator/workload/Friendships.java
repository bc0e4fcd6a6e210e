package io.kith.simulator.workload;

import io.kith.social.files.FriendsFile;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers a friends file into lists of numbers, which neither the order of its lines nor their repeats change. */
final class Friendships {
    private static final long LARGEST_BYTES = 256L << 20;

    private final Object2IntOpenHashMap<String> arrivals = new Object2IntOpenHashMap<>();
    private final List<IntList> friends = new ArrayList<>();

    private Friendships() {}

    /** Each person's friends, sorted. People are numbered in the order of their ids. */
    static int[][] read(Path file) {
        Table.checkReadable(file, LARGEST_BYTES);
        Friendships friendships = new Friendships();
        try {
            FriendsFile.read(file, friendships::add);
        } catch (IOException e) {
            throw InputException.in(file, String.valueOf(e.getMessage()));
        }
        if (friendships.friends.isEmpty()) {
            throw InputException.in(file, "there are no friendships in this file");
        }
        return friendships.renumbered();
    }

    private void add(String one, String other) {
        int first = arrival(one);
        int second = arrival(other);
        friends.get(first).add(second);
        friends.get(second).add(first);
    }

    private int arrival(String id) {
        return arrivals.computeIfAbsent(id, unknown -> {
            friends.add(new IntArrayList());
            return friends.size() - 1;
        });
    }

    private int[][] renumbered() {
        int[] byId =
                arrivals.keySet().stream().sorted().mapToInt(arrivals::getInt).toArray();
        int[] number = new int[byId.length];
        for (int place = 0; place < byId.length; place++) {
            number[byId[place]] = place;
        }
        return Arrays.stream(byId)
                .mapToObj(person -> friends.get(person)
                        .intStream()
                        .map(friend -> number[friend])
                        .sorted()
                        .distinct()
                        .toArray())
                .toArray(int[][]::new);
    }
}
