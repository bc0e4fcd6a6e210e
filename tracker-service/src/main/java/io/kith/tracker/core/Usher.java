package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Located;
import io.kith.protocol.wire.Coordinate;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** Chooses each player's gateway, and moves it to another with both seats held in between. */
final class Usher {
    private final Collection<Gateway> gateways;

    /** {@code gateways} is a live view of those that are up. */
    Usher(Collection<Gateway> gateways) {
        this.gateways = gateways;
    }

    /** Admits the player where it already sits, or where its connection is, or else at the best gateway. */
    void seat(Player player, long now) {
        Seating seating = player.seating;
        Gateway gateway = seating.gateway;
        if (gateway == null) {
            gateway = holder(player).or(() -> best(player)).orElse(null);
        }
        seating.gateway = gateway;
        if (gateway == null) {
            seating.refusedBy = ByteString.EMPTY;
            seating.retryAt = now + Tuning.SEAT_RETRY_NANOS;
        } else {
            seating.former = gateway.equals(seating.former) ? null : seating.former;
            gateway.admit(player, seating.heldSalt, now);
        }
        place(player);
    }

    void admitted(Player player, Gateway gateway, ByteString salt, long now) {
        Seating seating = player.seating;
        boolean kept = salt.equals(seating.heldSalt);
        boolean searched = seating.searching();
        if (searched && !kept && seating.asked.add(gateway.key()) && gateways.size() > 1) {
            gateway.release(player);
            seating.gateway = null;
            seat(player, now);
            return;
        }
        seating.heldSalt = salt;
        seating.heldKey = gateway.key();
        seating.asked.clear();
        seating.refusedBy = ByteString.EMPTY;
        seating.reviewAt = now + Tuning.SEAT_REVIEW_NANOS;
        if (searched) {
            place(player);
        }
        if (!kept) {
            player.outbox.urgent().setGateway(gateway.introduction(salt));
        }
    }

    void located(Player player, Located report, long now) {
        Seating seating = player.seating;
        seating.releaseAt = Math.min(seating.releaseAt, now + Tuning.MOVE_OVERLAP_NANOS);
        player.reachability.locate(report);
        player.announceAddresses(now);
    }

    void refused(Player player, Gateway gateway, long now) {
        gateway.release(player);
        Seating seating = player.seating;
        seating.gateway = null;
        if (seating.searching()) {
            seating.asked.add(gateway.key());
        }
        seating.retryAt = now + Tuning.SEAT_RETRY_NANOS;
        seating.reviewAt = now + Tuning.SEAT_REVIEW_NANOS;
        // One refusal is answered at once. A player whom every gateway refuses is tried once in a while.
        boolean first = seating.refusedBy.isEmpty();
        seating.refusedBy = gateway.key();
        if (first) {
            seat(player, now);
        } else {
            place(player);
        }
    }

    /** Follows the loss of a seat. */
    void settle(Player player, long now) {
        if (player.seating.gateway == null) {
            seat(player, now);
        } else {
            place(player);
        }
    }

    void release(Player player) {
        player.seating.seats().forEach(gateway -> gateway.release(player));
        player.seating.gateway = null;
        player.seating.former = null;
        place(player);
    }

    /** Finishes a move that is due, or starts one that is called for. */
    void attend(Player player, long now) {
        Seating seating = player.seating;
        Gateway current = seating.gateway;
        Gateway former = seating.former;
        if (current == null) {
            if (now >= seating.retryAt) {
                seat(player, now);
            }
        } else if (former != null) {
            if (now >= seating.releaseAt) {
                former.release(player);
                seating.former = null;
                place(player);
            }
        } else if (current.draining && now >= seating.retryAt && !seating.searching()) {
            seating.retryAt = now + Tuning.SEAT_RETRY_NANOS;
            best(player).ifPresentOrElse(next -> move(player, next, now), current::nowhereToMove);
        } else if (now >= seating.reviewAt && !seating.searching()) {
            seating.reviewAt = now + Tuning.SEAT_REVIEW_NANOS;
            double millis = roundTripMillis(player, current);
            best(player)
                    .filter(next -> millis != Double.MAX_VALUE
                            && roundTripMillis(player, next) + Tuning.WORTHWHILE_MOVE_MILLIS < millis)
                    .ifPresent(next -> move(player, next, now));
        }
    }

    private void move(Player player, Gateway next, long now) {
        Seating seating = player.seating;
        seating.former = seating.gateway;
        seating.gateway = next;
        seating.releaseAt = now + Tuning.LONGEST_MOVE_NANOS;
        next.admit(player, ByteString.EMPTY, now);
        place(player);
    }

    /** The gateway that has the agent's connection. An agent names only the salt, so each may have to be asked. */
    private Optional<Gateway> holder(Player player) {
        Seating seating = player.seating;

        return gateways.stream()
                .filter(gateway -> !gateway.key().equals(seating.refusedBy))
                .filter(gateway -> seating.searching()
                        ? !seating.asked.contains(gateway.key())
                        : gateway.key().equals(seating.heldKey))
                .min(preference(player));
    }

    private Optional<Gateway> best(Player player) {
        return gateways.stream()
                .filter(gateway -> gateway.room > 0 && !gateway.draining)
                .filter(gateway -> !gateway.key().equals(player.seating.refusedBy))
                .min(preference(player));
    }

    private void place(Player player) {
        gateways.forEach(gateway -> gateway.place(player));
    }

    /** The nearest, and among those that are about as near or not measured yet, the emptiest. */
    private static Comparator<Gateway> preference(Player player) {
        return Comparator.<Gateway>comparingDouble(
                        gateway -> Math.floor(roundTripMillis(player, gateway) / Tuning.EQUALLY_NEAR_MILLIS))
                .thenComparingLong(gateway -> -gateway.room);
    }

    private static double roundTripMillis(Player player, Gateway gateway) {
        Coordinate here = Coordinate.unpack(player.coordinate);
        boolean measured = Math.max(here.error(), gateway.coordinate.error()) <= Tuning.TRUSTED_COORDINATE_ERROR;
        return measured ? here.roundTripMillis(gateway.coordinate) : Double.MAX_VALUE;
    }
}
