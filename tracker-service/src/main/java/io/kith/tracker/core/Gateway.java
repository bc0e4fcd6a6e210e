package io.kith.tracker.core;

import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.rpc.WorldRules;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One registered gateway, and the next message for it. */
final class Gateway {
    final GatewayLink link;
    final Registration registration;
    final Set<Player> seated = new LinkedHashSet<>();

    private final Set<String> briefedWorlds = new HashSet<>();
    private ToGateway.@Nullable Builder draft;

    Gateway(GatewayLink link, Registration registration) {
        this.link = link;
        this.registration = registration;
    }

    void admit(Player player) {
        if (briefedWorlds.add(player.world.spec().name())) {
            rulesChanged(player.world.spec());
        }
        seated.add(player);
        draft().addAdmits(Admit.newBuilder()
                .setSeat(seat(player))
                .setPlayer(player.id)
                .setPublicKey(player.publicKey)
                .setHeldSalt(player.seating.heldSalt));
    }

    void release(Player player) {
        seated.remove(player);
        draft().addReleases(seat(player));
    }

    void rulesChanged(WorldSpec world) {
        if (briefedWorlds.contains(world.name())) {
            draft().addWorlds(WorldRules.newBuilder()
                    .setWorld(world.name())
                    .addAllChannels(world.channels())
                    .setBudgetBytesPerSecond(world.gatewayBudgetBytesPerSecond()));
        }
    }

    void forgetWorld(String world) {
        briefedWorlds.remove(world);
    }

    void dispatch() {
        if (draft != null) {
            ToGateway message = draft.build();
            draft = null;
            link.send(message);
        }
    }

    /** Starts a new message well before this one could reach gRPC's limit of 4 MiB. */
    private ToGateway.Builder draft() {
        if (draft != null && draft.getAdmitsCount() + draft.getReleasesCount() + draft.getWorldsCount() >= 500) {
            dispatch();
        }
        if (draft == null) {
            draft = ToGateway.newBuilder();
        }
        return draft;
    }

    private static Seat seat(Player player) {
        return Seat.newBuilder()
                .setWorld(player.world.spec().name())
                .setMember(player.member)
                .build();
    }
}
