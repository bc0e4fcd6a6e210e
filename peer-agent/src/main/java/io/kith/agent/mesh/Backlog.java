package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Rank.Kind;
import io.kith.protocol.link.Station;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** All that waits for the uplink, and whose turn it is. */
final class Backlog {
    /** Streams that fit the line come in bursts that take up to 100 ms to leave. More than this means that they don't. */
    private static final long FULL_NANOS = millis(120);

    /** Long enough for a receiver to have complained of an update that waited here. */
    private static final long DELAY_REMEMBERED_NANOS = millis(3000);

    /** Bounds the walk along one remote's list, however fast the line. */
    private static final int MOST_BYTES_FOR_ONE = 256 * 1024;

    final Rank control = new Rank(Kind.CONTROL, 0);
    final Rank spare = new Rank(Kind.SPARE, 0);

    private final Station station;
    private final Pacer pacer;
    private final List<Parcel> arrived = new ArrayList<>();
    private final PriorityQueue<Parcel> held = new PriorityQueue<>(Comparator.comparingLong(each -> each.heldUntil));

    /** The ranks of own and lent copies, highest first. */
    private Rank[] streams = {};

    private long serial;
    private int parcels;
    private int copies;
    private long copyBytes;
    private long ownDelayNanos;
    private long ownDelayedAt = Nanos.LONG_AGO;

    Backlog(Station station, Pacer pacer) {
        this.station = station;
        this.pacer = pacer;
    }

    Rank rank(Kind kind, int priority) {
        for (Rank rank : streams) {
            if (rank.kind == kind && rank.priority == priority) {
                return rank;
            }
        }
        // A world may change its priorities, so the ranks that are empty do not stay for ever.
        List<Rank> kept = new ArrayList<>(Arrays.asList(streams));
        kept.removeIf(rank -> streams.length > 32 && rank.bytes == 0);
        Rank added = new Rank(kind, priority);
        kept.add((int) kept.stream().filter(rank -> rank.isAbove(added)).count(), added);
        streams = kept.toArray(Rank[]::new);
        return added;
    }

    /** Null, with the drop counted, if what is ahead of the frame would keep it waiting for too long. */
    @Nullable
    Parcel add(Remote to, Frame frame, Rank rank, long deadline, long holdUntil) {
        if (to.closed
                || pacer.nanosFor(bytesAhead(rank)) > rank.kind.patienceNanos
                || (to.waitingBytes > MOST_BYTES_FOR_ONE && !to.wouldJump(rank))) {
            station.drop(to.closed ? Drop.NO_PATH : Drop.BACKLOG);
            return null;
        }
        Parcel parcel = new Parcel(to, frame, rank, deadline, serial++);
        to.add(parcel);
        // The best guess at the next frame is one like this. If that could not join, holding would only add delay.
        parcel.heldUntil = to.waitingBytes + parcel.size > Datagram.MAX_FRAMES_BYTES ? Nanos.LONG_AGO : holdUntil;
        count(parcel, 1);
        arrived.add(parcel);
        return parcel;
    }

    /** Asks for a turn with no frame of its own. */
    void addTurn(Remote to, Rank rank, long deadline) {
        Parcel turn = new Parcel(to, null, rank, deadline, serial++);
        count(turn, 1);
        rank.add(turn);
    }

    /** A parcel with a frame must be the first in its remote's list. */
    void remove(Parcel parcel) {
        if (parcel.frame != null) {
            parcel.to.removeFirst(parcel);
        }
        if (parcel.rank.kind == Kind.OWN) {
            long delay = pacer.now() - (parcel.staleAt - Kind.OWN.patienceNanos) - FULL_NANOS;
            if (delay > ownDelayNanos()) {
                ownDelayNanos = delay;
                ownDelayedAt = pacer.now();
            }
        }
        parcel.gone = true;
        count(parcel, -1);
    }

    long ownDelayNanos() {
        return pacer.now() - ownDelayedAt < DELAY_REMEMBERED_NANOS ? ownDelayNanos : 0;
    }

    boolean isEmpty() {
        return parcels == 0;
    }

    boolean isFull() {
        return pacer.nanosFor(copyBytes) > FULL_NANOS || pacer.nanosForDatagrams(copies) > FULL_NANOS;
    }

    /** Starts the clock for what has been added, and lets what is no longer held compete. */
    void admit(long now) {
        for (int i = 0; i < arrived.size(); i++) {
            Parcel parcel = arrived.get(i);
            parcel.staleAt = Math.max(now, parcel.heldUntil) + parcel.rank.kind.patienceNanos;
            if (parcel.heldUntil > now) {
                held.add(parcel);
            } else {
                parcel.rank.add(parcel);
            }
        }
        arrived.clear();
        while (heldUntil() <= now) {
            Parcel parcel = held.remove();
            parcel.rank.add(parcel);
        }
    }

    /** When the next hold ends. */
    long heldUntil() {
        for (Parcel first = held.peek(); first != null; first = held.peek()) {
            if (!first.gone) {
                return first.heldUntil;
            }
            held.remove();
        }
        return Nanos.NEVER;
    }

    /**
     * Whose turn it is; null if nothing is ready. While the line keeps up, own and lent copies go by priority and then
     * by deadline. Once it is full, all of the player's own go first. Control competes by its deadline alone.
     */
    @Nullable
    Parcel next() {
        Parcel best = null;
        for (Rank rank : streams) {
            Parcel first = rank.first();
            if (first != null && (best == null || (isMoreUrgent(first, best) && !isFull()))) {
                best = first;
            }
        }
        Parcel first = control.first();
        if (first != null && (best == null || first.compareTo(best) < 0)) {
            return first;
        }
        return best == null ? spare.first() : best;
    }

    private static boolean isMoreUrgent(Parcel one, Parcel other) {
        int priority = one.rank.priority;
        return priority == other.rank.priority ? one.compareTo(other) < 0 : priority > other.rank.priority;
    }

    private long bytesAhead(Rank rank) {
        long bytes = control.bytes + (rank.kind == Kind.SPARE ? spare.bytes : 0);
        for (Rank each : streams) {
            bytes += rank.isAbove(each) ? 0 : each.bytes;
        }
        return bytes;
    }

    private void count(Parcel parcel, int sign) {
        parcels += sign;
        parcel.rank.bytes += (long) sign * parcel.size;
        if (parcel.rank.kind == Kind.OWN || parcel.rank.kind == Kind.LENT) {
            copies += sign;
            copyBytes += (long) sign * parcel.size;
        }
    }
}
