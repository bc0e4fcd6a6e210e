package io.kith.agent;

import java.time.Duration;

/**
 * A player who gets this one's updates on a channel.
 *
 * @param roundTrip over the path in use; through the gateway, an estimate from this side's half
 */
public record Receiver(String player, Path path, Duration roundTrip) {}
