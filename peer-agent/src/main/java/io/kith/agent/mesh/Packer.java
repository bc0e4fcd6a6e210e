package io.kith.agent.mesh;

import io.kith.agent.mesh.Rank.Kind;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.util.ArrayDeque;

/** Fills one datagram from what waits for a remote. Frames are sealed only here, as they leave. */
final class Packer {
    /** A larger frame of a lower rank waits for its own turn, as it would hold up the higher rank's other receivers. */
    private static final int RIDER_BYTES = 256;

    private final Station station;
    private final Backlog backlog;
    private final ArrayDeque<Frame> batch = new ArrayDeque<>();

    Packer(Station station, Backlog backlog) {
        this.station = station;
        this.backlog = backlog;
    }

    /** Uses a turn of this rank: sends a datagram, or drops what is stale or has no way to go. */
    void send(Remote to, Rank turn, long now) {
        if (!to.isReachable()) {
            discard(to);
            return;
        }
        if (to.first != null && to.first.staleAt < now) {
            while (to.first != null && to.first.staleAt < now) {
                drop(to.first, Drop.BACKLOG);
            }
            // The turn may have been theirs, and so is not passed to those behind them.
            if (turn.kind != Kind.CONTROL) {
                return;
            }
        }
        fill(to, turn, now);
        int offered = batch.size();
        if (offered > 0 || to.connection.lanes().dueAt() <= now) {
            to.connection.send(batch, now);
        }
        for (int sent = offered - batch.size(); sent > 0 && to.first != null; sent--) {
            backlog.remove(to.first);
        }
        batch.clear();
    }

    void discard(Remote to) {
        while (to.first != null) {
            drop(to.first, Drop.NO_PATH);
        }
    }

    private void fill(Remote to, Rank turn, long now) {
        int room = Datagram.MAX_FRAMES_BYTES;
        int channels = 0;
        for (Parcel each = to.first; each != null && each.frame != null && each.size <= room; each = each.next) {
            if (each.staleAt < now || !mayRide(each, turn)) {
                return;
            }
            if (each.frame instanceof Frame.Own own) {
                // Lanes are written ahead of frames, so a new route would take hold of an earlier update beside it.
                int channel = 1 << own.update().channel();
                if (each.route != null && (channels & channel) != 0) {
                    return;
                }
                channels |= channel;
                announceRoute(each);
            }
            batch.add(each.frame);
            room -= each.size;
        }
    }

    private boolean mayRide(Parcel parcel, Rank turn) {
        return !turn.isAbove(parcel.rank)
                || (parcel.rank.kind != Kind.SPARE
                        && (parcel.size <= RIDER_BYTES || turn.kind == Kind.CONTROL)
                        && !backlog.isFull());
    }

    private void drop(Parcel parcel, Drop reason) {
        // Later updates rely on the route, whatever became of the one that brought it.
        announceRoute(parcel);
        backlog.remove(parcel);
        station.drop(reason);
    }

    private void announceRoute(Parcel parcel) {
        if (parcel.route != null
                && !parcel.to.connection.tell(
                        Control.newBuilder().setRoute(parcel.route).build(), 0)) {
            station.drop(Drop.BACKLOG);
        }
        parcel.route = null;
    }
}
