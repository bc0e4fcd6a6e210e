package io.kith.agent;

import java.time.Duration;
import java.util.Map;

/**
 * A line of a room's player table. Every member has the same.
 *
 * @param name what the player calls itself, which nothing checks and which need not be unique
 * @param rank the sum, over the attributes that rank, of the members whose value is no higher
 * @param delay the median of the other members' round trips to it; zero until that has been measured
 * @param joined how old the room was when it joined
 */
public record Member(
        String player, String name, Map<String, String> attributes, int rank, Duration delay, Duration joined) {}
