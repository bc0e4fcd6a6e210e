package io.kith.tracker.core;

import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Refusal;

/** Serves the players who have been let in: acts on their reports, and sees to their upkeep between reports. */
final class Steward {
    private final Reception reception;
    private final Usher usher;

    Steward(Reception reception, Usher usher) {
        this.reception = reception;
        this.usher = usher;
    }

    void apply(Player player, FromAgent message, long now) {
        World world = player.world;
        player.heardAt = now;
        if (message.getGoodbye()) {
            reception.dismiss(player, Refusal.REFUSAL_UNSPECIFIED, "The agent said goodbye", now);
            return;
        }
        if (!player.reports.take(1, now)) {
            reception.hangUp(
                    player,
                    Refusal.REFUSAL_UNSPECIFIED,
                    "The agent sent more than " + Tuning.REPORTS_PER_SECOND + " messages a second");
            return;
        }
        if (message.hasWantsRemoteness()) {
            player.wantsRemoteness = message.getWantsRemoteness();
        }
        if (message.hasMotion()) {
            world.move(player, message.getMotion(), now);
        } else if (message.getAbsent()) {
            world.stepOut(player, now);
        }
        if (message.hasYieldableBytesPerSecond()) {
            player.yieldableBytesPerSecond = Integer.toUnsignedLong(message.getYieldableBytesPerSecond());
            world.relays.lend(player, player.spareBytesPerSecond);
        }
        if (message.hasSpareBytesPerSecond()) {
            world.relays.lend(player, Integer.toUnsignedLong(message.getSpareBytesPerSecond()));
        }
        if (message.hasOwnAddresses()) {
            player.reachability.offer(message.getOwnAddresses());
            player.announceAddresses(now);
        }
        if (message.hasCoordinate()) {
            player.coordinate = message.getCoordinate();
        }
        if (message.getWantOffers() != 0) {
            player.wantedBytesPerSecond = Integer.toUnsignedLong(message.getWantOffers());
            player.wantsYieldable = message.getWantYieldable();
            world.relays.offer(player, now);
        }
        message.getBridgesList().forEach(bridge -> world.relays.bridge(player, bridge, now));
        if (message.hasGossip()) {
            world.broadcasts.onReport(player, message.getGossip(), now);
        }
        if (message.hasTraffic()) {
            world.traffic.add(player, message.getTraffic());
        }
    }

    /** Does whatever has come due for one player. */
    void attend(Player player, long now) {
        if (now >= player.sweepAt) {
            player.sweepAt = now + Tuning.SWEEP_NANOS;
            player.world.sweep(player, now);
            reception.renewIfDue(player, now);
        }
        player.world.relays.offer(player, now);
        player.announceAddresses(now);
        usher.attend(player, now);
        boolean watched = now < player.world.watchedUntil;
        if (watched != player.watched) {
            player.watched = watched;
            player.detours = null;
            player.outbox.urgent().setWatched(watched);
        }
        player.outbox.tick(now);
    }
}
