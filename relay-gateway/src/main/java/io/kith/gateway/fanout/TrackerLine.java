package io.kith.gateway.fanout;

import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.Admitted;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.Placement;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.rpc.SeatRights;
import io.kith.protocol.rpc.Superseded;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.rpc.WorldRules;
import java.util.Optional;
import java.util.function.Consumer;

/** The gateway's end of one stream to a tracker. {@code gateway.proto} has the rules that it follows. */
public final class TrackerLine {
    private final Worlds worlds;
    private final Trunks trunks;
    private final int capacity;
    private final Consumer<FromGateway> toTracker;
    private boolean open = true;
    private boolean nowhereToMove;

    TrackerLine(Worlds worlds, Trunks trunks, int capacity, Consumer<FromGateway> toTracker) {
        this.worlds = worlds;
        this.trunks = trunks;
        this.capacity = capacity;
        this.toTracker = toTracker;
    }

    public void receive(ToGateway message, long now) {
        if (!open) {
            return;
        }
        FromGateway.Builder reply = FromGateway.newBuilder();
        for (String name : message.getClosedWorldsList()) {
            owned(name, reply).ifPresent(world -> world.close(now));
        }
        for (WorldRules rules : message.getWorldsList()) {
            worlds.open(rules.getWorld(), now).ifPresent(world -> world.obey(this, rules, now));
            owned(rules.getWorld(), reply);
        }
        message.getPeersList().forEach(peer -> trunks.introduce(peer, now));
        for (Placement placement : message.getPlacementsList()) {
            owned(placement.getSeat().getWorld(), reply)
                    .ifPresent(world -> world.place(placement, trunks.to(placement.getGatewaysList(), now)));
        }
        for (Seat seat : message.getReleasesList()) {
            owned(seat.getWorld(), reply).ifPresent(world -> world.release(seat.getMember(), now));
        }
        int room = capacity - worlds.seats();
        for (Admit admit : message.getAdmitsList()) {
            room -= admit(admit, room > 0, reply, now);
        }
        for (SeatRights rights : message.getRightsList()) {
            owned(rights.getSeat().getWorld(), reply)
                    .map(world -> world.member(rights.getSeat().getMember()))
                    .ifPresent(member -> member.setRights(rights.getRights()));
        }
        nowhereToMove |= message.getNowhereToMove();
        if (!reply.build().equals(FromGateway.getDefaultInstance())) {
            send(reply);
        }
    }

    /** The stream has ended. Its worlds are served as they stand. */
    public void close() {
        open = false;
    }

    boolean isOpen() {
        return open;
    }

    boolean canMovePlayers() {
        return open && !nowhereToMove;
    }

    void send(FromGateway.Builder message) {
        if (open) {
            toTracker.accept(message.build());
        }
    }

    /** Returns by how many the seats grew. */
    private int admit(Admit admit, boolean hasRoom, FromGateway.Builder reply, long now) {
        Seat seat = admit.getSeat();
        World world = owned(seat.getWorld(), reply).orElse(null);
        if (world == null) {
            reply.addRefused(seat);
            return 0;
        }
        int before = world.seats();
        PlayerLink link = world.admit(admit, hasRoom, now);
        if (link == null) {
            reply.addRefused(seat);
        } else {
            reply.addAdmitted(Admitted.newBuilder().setSeat(seat).setSalt(link.salt()));
            link.location().ifPresent(reply::addLocated);
        }
        return world.seats() - before;
    }

    /** The world, if this stream owns it. If another does, the reply says so. */
    private Optional<World> owned(String name, FromGateway.Builder reply) {
        World world = worlds.named(name);
        if (world == null || world.isOwnedBy(this)) {
            return Optional.ofNullable(world);
        }
        Superseded notice =
                Superseded.newBuilder().setWorld(name).setEpoch(world.epoch()).build();
        if (notice.getEpoch() > 0 && !reply.getSupersededList().contains(notice)) {
            reply.addSuperseded(notice);
        }
        return Optional.empty();
    }
}
