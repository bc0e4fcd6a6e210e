package io.kith.tracker.core;

import io.kith.protocol.rpc.Admitted;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewayStatus;
import io.kith.protocol.rpc.Located;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.Seat;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Knows which gateways are up, and passes on what they say of their seats. */
final class Gateways {
    private final Map<String, World> worlds;
    private final Map<GatewayLink, Gateway> up = new LinkedHashMap<>();
    /** Taken for dead, though their streams are open. One that speaks again starts afresh. */
    private final Map<GatewayLink, Registration> silent = new HashMap<>();

    final Usher usher = new Usher(up.values());

    Gateways(Map<String, World> worlds) {
        this.worlds = worlds;
    }

    int count() {
        return up.size();
    }

    void handle(GatewayLink link, FromGateway message, long now) {
        Registration dormant = silent.remove(link);
        Registration registration = message.hasRegistration() ? message.getRegistration() : dormant;
        if (registration != null) {
            register(new Gateway(link, registration), message.getStatus(), now);
        }
        Gateway gateway = up.get(link);
        if (gateway == null) {
            return;
        }
        gateway.heardAt = now;
        if (message.hasStatus() && registration == null) {
            gateway.report(message.getStatus());
        }
        for (Admitted admitted : message.getAdmittedList()) {
            occupant(gateway, admitted.getSeat())
                    .ifPresent(player -> usher.admitted(player, gateway, admitted.getSalt(), now));
        }
        for (Located located : message.getLocatedList()) {
            occupant(gateway, located.getSeat()).ifPresent(player -> usher.located(player, located, now));
        }
        for (Seat seat : message.getLostList()) {
            occupant(gateway, seat).ifPresent(player -> usher.seat(player, now));
        }
        for (Seat seat : message.getRefusedList()) {
            occupant(gateway, seat).ifPresent(player -> usher.refused(player, gateway, now));
        }
    }

    void disconnected(GatewayLink link, long now) {
        silent.remove(link);
        Gateway gateway = up.remove(link);
        if (gateway != null) {
            evacuate(gateway, now);
        }
    }

    /** {@code deafUntil} is when the tracker itself last stood still: silence before that says nothing. */
    void tick(long deafUntil, long now) {
        for (Gateway gateway : List.copyOf(up.values())) {
            if (now - Math.max(gateway.heardAt, deafUntil) >= gateway.longestSilenceNanos()) {
                disconnected(gateway.link, now);
                silent.put(gateway.link, gateway.registration);
            } else {
                gateway.tick(now);
            }
        }
    }

    void forEach(Consumer<Gateway> action) {
        up.values().forEach(action);
    }

    private void register(Gateway gateway, GatewayStatus status, long now) {
        List<Gateway> replaced = up.values().stream()
                .filter(old -> old.link.equals(gateway.link) || old.key().equals(gateway.key()))
                .toList();
        replaced.forEach(old -> up.remove(old.link));
        gateway.report(status);
        up.put(gateway.link, gateway);
        replaced.forEach(old -> evacuate(old, now));
        for (World world : worlds.values()) {
            for (Player player : world.players()) {
                if (player.seating.gateway == null) {
                    usher.seat(player, now);
                }
            }
        }
    }

    private void evacuate(Gateway gateway, long now) {
        forEach(other -> other.forgetPeer(gateway));
        // All are unseated before any is seated, so that no briefing names the gateway that is gone.
        for (Player player : gateway.seated) {
            Seating seating = player.seating;
            seating.former = gateway.equals(seating.former) ? null : seating.former;
            seating.gateway = gateway.equals(seating.gateway) ? null : seating.gateway;
        }
        gateway.seated.forEach(player -> usher.settle(player, now));
    }

    /** The player in that seat, unless it has left, or is leaving for another gateway. */
    private Optional<Player> occupant(Gateway gateway, Seat seat) {
        return Optional.ofNullable(worlds.get(seat.getWorld()))
                .map(world -> world.member(seat.getMember()))
                .filter(player -> gateway.equals(player.seating.gateway));
    }
}
