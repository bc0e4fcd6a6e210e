package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Admitted;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewayIntroduction;
import io.kith.protocol.rpc.Located;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.Seat;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gives each player a seat at a gateway, and passes on what the gateway says of it. */
final class Gateways {
    private final Map<String, World> worlds;
    private final Map<GatewayLink, Gateway> registered = new LinkedHashMap<>();
    private final Set<Player> waiting = new LinkedHashSet<>();

    Gateways(Map<String, World> worlds) {
        this.worlds = worlds;
    }

    int count() {
        return registered.size();
    }

    void handle(GatewayLink link, FromGateway message, long now) {
        if (message.hasRegistration()) {
            register(link, message.getRegistration());
        }
        Gateway gateway = registered.get(link);
        if (gateway == null) {
            return;
        }
        for (Admitted admitted : message.getAdmittedList()) {
            occupant(gateway, admitted.getSeat()).ifPresent(player -> introduce(player, gateway, admitted.getSalt()));
        }
        for (Located located : message.getLocatedList()) {
            occupant(gateway, located.getSeat()).ifPresent(player -> {
                player.seating.addresses = List.of(located.getAddress());
                player.reconsiderAddresses(now);
            });
        }
        for (Seat lost : message.getLostList()) {
            occupant(gateway, lost).ifPresent(gateway::admit);
        }
    }

    void disconnected(GatewayLink link) {
        unregister(link);
        seatThoseWaiting();
    }

    /** Admits a player who has just opened a stream, at the gateway that it already has if there is one. */
    void seat(Player player) {
        Gateway gateway = player.seating.gateway;
        if (gateway == null) {
            gateway = registered.values().stream()
                    .min(Comparator.comparingInt(candidate -> candidate.seated.size()))
                    .orElse(null);
        }
        player.seating.gateway = gateway;
        if (gateway == null) {
            waiting.add(player);
        } else {
            gateway.admit(player);
        }
    }

    void release(Player player) {
        waiting.remove(player);
        if (player.seating.gateway != null) {
            player.seating.gateway.release(player);
        }
    }

    /** Forgets a world that another tracker now serves. Its players keep their seats. */
    void abandon(World world) {
        for (Player player : world.players()) {
            waiting.remove(player);
            if (player.seating.gateway != null) {
                player.seating.gateway.seated.remove(player);
            }
        }
        registered.values().forEach(gateway -> gateway.forgetWorld(world.spec().name()));
    }

    void rulesChanged(WorldSpec world) {
        registered.values().forEach(gateway -> gateway.rulesChanged(world));
    }

    void dispatch() {
        registered.values().forEach(Gateway::dispatch);
    }

    private void register(GatewayLink link, Registration registration) {
        for (Gateway old : List.copyOf(registered.values())) {
            if (old.link.equals(link) || old.registration.getPublicKey().equals(registration.getPublicKey())) {
                unregister(old.link);
            }
        }
        registered.put(link, new Gateway(link, registration));
        seatThoseWaiting();
    }

    private void unregister(GatewayLink link) {
        Gateway gateway = registered.remove(link);
        if (gateway != null) {
            gateway.seated.forEach(player -> player.seating.gateway = null);
            waiting.addAll(gateway.seated);
        }
    }

    private void seatThoseWaiting() {
        List<Player> players = List.copyOf(waiting);
        waiting.clear();
        players.forEach(this::seat);
    }

    private static void introduce(Player player, Gateway gateway, ByteString salt) {
        if (!salt.equals(player.seating.heldSalt)) {
            player.seating.heldSalt = salt;
            player.outbox
                    .urgent()
                    .setGateway(GatewayIntroduction.newBuilder()
                            .setPublicKey(gateway.registration.getPublicKey())
                            .setSalt(salt)
                            .addAllAddresses(gateway.registration.getAddressesList()));
        }
    }

    private Optional<Player> occupant(Gateway gateway, Seat seat) {
        return Optional.ofNullable(worlds.get(seat.getWorld()))
                .map(world -> world.member(seat.getMember()))
                .filter(gateway.seated::contains);
    }
}
