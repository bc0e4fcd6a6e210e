package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.GatewayIntroduction;
import io.kith.protocol.rpc.GatewayStatus;
import io.kith.protocol.rpc.Placement;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.rpc.SeatRights;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.rpc.WorldRules;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Coordinate;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One stream from a gateway: what it has been told, who sits there, and the next message for it. */
final class Gateway {
    /** With the longest ids, this keeps a message far below gRPC's 4 MiB. */
    private static final int ITEMS_IN_A_MESSAGE = 256;

    /** What the gateway has been told of one world. */
    private static final class Briefing {
        final IntOpenHashSet placedElsewhere = new IntOpenHashSet();
        int seats;
        long occupiedAt;
    }

    final GatewayLink link;
    final Registration registration;
    final Set<Player> seated = new LinkedHashSet<>();
    long heardAt;
    long room;
    boolean draining;
    Coordinate coordinate = Coordinate.UNKNOWN;

    private final Map<World, Briefing> briefings = new LinkedHashMap<>();
    private final Set<ByteString> peers = new HashSet<>();
    private ToGateway.@Nullable Builder draft;
    private int items;
    private long sentAt = Nanos.LONG_AGO;
    private boolean toldNowhereToMove;

    Gateway(GatewayLink link, Registration registration) {
        this.link = link;
        this.registration = registration;
    }

    ByteString key() {
        return registration.getPublicKey();
    }

    GatewayIntroduction introduction(ByteString salt) {
        GatewayIntroduction.Builder introduction = GatewayIntroduction.newBuilder()
                .setPublicKey(key())
                .setSalt(salt)
                .addAllAddresses(registration.getAddressesList())
                .setHost(registration.getHost());
        return (registration.hasTls() ? introduction.setTls(registration.getTls()) : introduction).build();
    }

    /** Two statuses, on top of the longest stall that the tracker would not notice in itself. */
    long longestSilenceNanos() {
        long interval = Nanos.millis(Integer.toUnsignedLong(registration.getStatusIntervalMillis()));
        return interval == 0
                ? Tuning.GATEWAY_SILENCE_NANOS
                : Math.min(Tuning.GATEWAY_SILENCE_NANOS, 2 * interval + Tuning.PAUSE_NANOS);
    }

    void report(GatewayStatus status) {
        room = Integer.toUnsignedLong(status.getRoom());
        draining = status.getDraining();
        coordinate = Coordinate.unpack(status.getCoordinate());
    }

    void admit(Player player, ByteString heldSalt, long now) {
        Briefing briefing = brief(player.world);
        briefing.occupiedAt = now;
        if (seated.add(player)) {
            briefing.seats++;
            room--;
        }
        ToGateway.Builder message = draft().addAdmits(Admit.newBuilder()
                .setSeat(seat(player))
                .setPlayer(player.id)
                .setPublicKey(player.publicKey)
                .setHeldSalt(heldSalt));
        if (player.restricted()) {
            message.addRights(rights(player));
        }
    }

    void rightsChanged(Player player) {
        draft().addRights(rights(player));
    }

    void release(Player player) {
        // A gateway applies releases before admissions, so one must not share a message with an earlier admission.
        if (draft != null && draft.getAdmitsCount() > 0) {
            send();
        }
        if (seated.remove(player)) {
            brief(player.world).seats--;
            room++;
            draft().addReleases(seat(player));
        }
    }

    /** Says where a player sits, if that is or was anywhere but here. */
    void place(Player player) {
        Briefing briefing = briefings.get(player.world);
        if (briefing == null || (player.seating.searching() && !player.gone)) {
            return;
        }
        List<Gateway> seats = player.seating.seats();
        List<Gateway> others = seats.stream().filter(seat -> !equals(seat)).toList();
        if (!others.isEmpty()) {
            briefing.placedElsewhere.add(player.member);
        } else if (!briefing.placedElsewhere.remove(player.member)) {
            return;
        }
        for (Gateway other : others) {
            meet(other);
            other.meet(this);
        }
        draft().addPlacements(Placement.newBuilder()
                .setSeat(seat(player))
                .setPlayer(player.id)
                .addAllGateways(seats.stream().map(Gateway::key).toList()));
    }

    void rulesChanged(World world) {
        if (briefings.containsKey(world)) {
            WorldSpec spec = world.spec();
            draft().addWorlds(WorldRules.newBuilder()
                    .setWorld(spec.name())
                    .addAllChannels(spec.channels())
                    .setBudgetBytesPerSecond(spec.gatewayBudgetBytesPerSecond())
                    .setEpoch(spec.epoch()));
        }
    }

    /** Has the gateway forget the world and its seats. */
    void close(World world) {
        if (briefings.containsKey(world)) {
            abandon(world);
            send();
            draft().addClosedWorlds(world.spec().name());
        }
    }

    /** Forgets the world without a word to the gateway, which keeps its seats for the next owner. */
    void abandon(World world) {
        Briefing briefing = briefings.remove(world);
        if (briefing != null && briefing.seats > 0) {
            world.players().forEach(seated::remove);
        }
    }

    void forgetPeer(Gateway other) {
        peers.remove(other.key());
    }

    void nowhereToMove() {
        if (!toldNowhereToMove) {
            toldNowhereToMove = true;
            draft().setNowhereToMove(true);
        }
    }

    void tick(long now) {
        List<World> deserted = new ArrayList<>();
        briefings.forEach((world, briefing) -> {
            if (briefing.seats > 0) {
                briefing.occupiedAt = now;
            } else if (now - briefing.occupiedAt >= Tuning.DESERTED_WORLD_NANOS) {
                deserted.add(world);
            }
        });
        deserted.forEach(this::close);
        if (now - sentAt >= Tuning.KEEP_ALIVE_NANOS) {
            draft();
        }
    }

    void dispatch(long now) {
        if (draft != null) {
            sentAt = now;
            send();
        }
    }

    private Briefing brief(World world) {
        Briefing briefing = briefings.get(world);
        if (briefing == null) {
            briefing = new Briefing();
            briefings.put(world, briefing);
            rulesChanged(world);
            world.players().forEach(this::place);
        }
        return briefing;
    }

    private void meet(Gateway other) {
        if (peers.add(other.key())) {
            draft().addPeers(other.registration);
        }
    }

    private void send() {
        if (draft != null) {
            link.send(draft.build());
        }
        draft = null;
        items = 0;
    }

    private ToGateway.Builder draft() {
        if (items++ >= ITEMS_IN_A_MESSAGE) {
            send();
        }
        if (draft == null) {
            draft = ToGateway.newBuilder();
        }
        return draft;
    }

    private static SeatRights.Builder rights(Player player) {
        return SeatRights.newBuilder().setSeat(seat(player)).setRights(player.rights);
    }

    private static Seat seat(Player player) {
        return Seat.newBuilder()
                .setWorld(player.world.spec().name())
                .setMember(player.member)
                .build();
    }
}
