package io.kith.simulator.workload;

import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Friendships among numbered people. The players are the first of them; the others count only as shared friends. */
public final class FriendGraph {
    private static final int PEOPLE_FOR_EACH_PLAYER = 4;
    private static final int INTRODUCTIONS = 12;

    /** Sorted. */
    private final int[][] friends;

    private FriendGraph(int[][] friends) {
        this.friends = friends;
    }

    /** Each newcomer befriends somebody and some of that one's friends, which makes circles as real graphs have. */
    static FriendGraph generate(int players, SplittableRandom random) {
        List<IntList> friends = new ArrayList<>();
        friends.add(new IntArrayList());
        for (int newcomer = 1; newcomer < PEOPLE_FOR_EACH_PLAYER * players; newcomer++) {
            int host = random.nextInt(newcomer);
            IntList circle = friends.get(host);
            IntSortedSet met = new IntAVLTreeSet(IntList.of(host));
            for (int i = 0; i < INTRODUCTIONS && !circle.isEmpty(); i++) {
                met.add(circle.getInt(random.nextInt(circle.size())));
            }
            friends.add(new IntArrayList(met));
            for (int friend : met.toIntArray()) {
                friends.get(friend).add(newcomer);
            }
        }
        return around(friends.stream().map(IntList::toIntArray).toArray(int[][]::new), players, random);
    }

    /** Makes a connected part of {@code everyone} the players: a random person, its friends, theirs, and so on. */
    static FriendGraph around(int[][] everyone, int players, SplittableRandom random) {
        IntList part = connectedPart(everyone, players, random);
        int[] number = new int[everyone.length];
        Arrays.fill(number, -1);
        int[] order = Shuffle.order(players, random);
        for (int i = 0; i < players; i++) {
            number[part.getInt(i)] = order[i];
        }
        int next = players;
        for (int person = 0; person < everyone.length; person++) {
            if (number[person] < 0) {
                number[person] = next++;
            }
        }
        int[][] friends = new int[everyone.length][];
        for (int person = 0; person < everyone.length; person++) {
            friends[number[person]] = Arrays.stream(everyone[person])
                    .map(friend -> number[friend])
                    .sorted()
                    .toArray();
        }
        return new FriendGraph(friends);
    }

    public int people() {
        return friends.length;
    }

    public int friendCount(int person) {
        return friends[person].length;
    }

    public IntList friendsOf(int person) {
        return IntList.of(friends[person].clone());
    }

    public boolean areFriends(int one, int other) {
        return Arrays.binarySearch(friends[one], other) >= 0;
    }

    public int sharedFriends(int one, int other) {
        int shared = 0;
        for (int friend : friends[one]) {
            if (areFriends(other, friend)) {
                shared++;
            }
        }
        return shared;
    }

    private static IntList connectedPart(int[][] everyone, int size, SplittableRandom random) {
        boolean[] seen = new boolean[everyone.length];
        int largest = 0;
        for (int start : Shuffle.order(everyone.length, random)) {
            if (seen[start]) {
                continue;
            }
            seen[start] = true;
            IntList part = IntArrayList.of(start);
            for (int next = 0; next < part.size() && part.size() < size; next++) {
                int[] circle = everyone[part.getInt(next)];
                for (int place : Shuffle.order(circle.length, random)) {
                    if (!seen[circle[place]]) {
                        seen[circle[place]] = true;
                        part.add(circle[place]);
                    }
                }
            }
            if (part.size() >= size) {
                return part;
            }
            largest = Math.max(largest, part.size());
        }
        throw new InputException("The friend graph's largest connected part has " + largest + " people, too few for "
                + size + " players");
    }
}
