package io.kith.tracker.core;

import io.kith.protocol.rpc.Grant;
import io.kith.protocol.rpc.Rights;
import java.util.HashMap;
import java.util.Map;

/** Works out each player's rights in one world, from its ticket and from what the backend has said since. */
final class Grants {
    private final World world;
    private final Map<String, Grant> overriding = new HashMap<>();

    Grants(World world) {
        this.world = world;
    }

    void override(String id, Grant grant, long now) {
        if (grant.hasPublish() || grant.hasListen()) {
            overriding.put(id, grant);
        } else {
            overriding.remove(id);
        }
        Player player = world.player(id);
        if (player != null) {
            review(player, now);
        }
    }

    /** Tells the player, its contacts and its gateways of a change in its rights, if there is one. */
    void review(Player player, long now) {
        Rights rights = of(player);
        if (!rights.equals(player.rights)) {
            player.rights = rights;
            player.outbox.urgent().setRights(rights);
            player.reconsiderPairs();
            player.seating.seats().forEach(gateway -> gateway.rightsChanged(player));
        }
    }

    Rights of(Player player) {
        ChannelMasks channels = world.channels();
        Grant ticket = player.terms.getGrant();
        Grant later = overriding.getOrDefault(player.id, Grant.getDefaultInstance());
        Grant publishing = later.hasPublish() ? later : ticket;
        Grant listening = later.hasListen() ? later : ticket;
        int mayNotPublish = publishing.hasPublish() ? channels.outside(publishing.getPublish()) : 0;
        Rights rights = Rights.newBuilder()
                .setMayNotPublish(player.observer ? channels.all : mayNotPublish)
                .setMayNotListen(listening.hasListen() ? channels.outside(listening.getListen()) : 0)
                .build();
        // Most players are denied nothing, and share one instance.
        return rights.equals(Rights.getDefaultInstance()) ? Rights.getDefaultInstance() : rights;
    }
}
