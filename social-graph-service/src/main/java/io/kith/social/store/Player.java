package io.kith.social.store;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A player and its friend list. */
@Entity
public class Player {
    @Id
    private int number;

    @Column(updatable = false)
    private String id;

    /** The friends' numbers, ascending. */
    private int[] friends;

    @SuppressWarnings("UnusedVariable") // JPA reads it.
    private long version;

    protected Player() {}

    public int number() {
        return number;
    }

    public String id() {
        return id;
    }

    public int friendCount() {
        return friends.length;
    }

    public boolean hasFriend(Player other) {
        return Arrays.binarySearch(friends, other.number()) >= 0;
    }

    public void addFriend(Player other, long newVersion) {
        friends = IntStream.concat(Arrays.stream(friends), IntStream.of(other.number()))
                .sorted()
                .toArray();
        changed(newVersion);
    }

    public void removeFriend(Player other, long newVersion) {
        friends = Arrays.stream(friends)
                .filter(friend -> friend != other.number())
                .toArray();
        changed(newVersion);
    }

    public void changed(long newVersion) {
        version = newVersion;
    }
}
