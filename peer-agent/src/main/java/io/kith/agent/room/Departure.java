package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.JoinException;
import io.kith.agent.RoomEvent;
import io.kith.agent.core.Agent;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.time.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The way out of a room, by choice or not. It lasts until the others have all that this member owes them. */
final class Departure {
    private static final long LONGEST_NANOS = millis(2500);

    private final Agent agent;
    private final Membership room;
    private long leaveBy = Nanos.NEVER;
    private boolean over;

    Departure(Agent agent, Membership room) {
        this.agent = agent;
        this.room = room;
    }

    boolean hasBegun() {
        return leaveBy != Nanos.NEVER;
    }

    boolean isOver() {
        return over;
    }

    void leave(long now) {
        if (hasBegun()) {
            return;
        }
        Leadership.Duties duties = room.leadership.duties();
        if (duties != null) {
            duties.safekeeping().handOver(now);
        }
        // The best-ranked hear first, since one of them may have to take over.
        List<Fellow> told = new ArrayList<>(room.fellows.all());
        told.sort(Comparator.comparing(fellow -> !room.table.roll().heirs().contains(fellow.member())));
        room.fellows.send(told, RoomMessage.newBuilder().setFarewell(true), now);
        begin(now + LONGEST_NANOS);
        agent.withdraw();
    }

    /** This player has been turned away or put out. */
    void end(JoinException cause) {
        if (!hasBegun()) {
            room.game.onEnd(cause);
            begin(room.now());
        }
    }

    void endIfBanned() {
        RoomEvent.Parting how = room.table.banned().get(room.table.own().key());
        if (how != null) {
            end(new JoinException(
                    JoinException.Reason.EJECTED,
                    how == RoomEvent.Parting.KICKED
                            ? "The host kicked this player"
                            : "The panel expelled this player"));
        }
    }

    void tick(long now) {
        over = now >= leaveBy
                || (!agent.isNeeded(now)
                        && room.fellows.in(room.table.roll()).stream()
                                .allMatch(fellow ->
                                        fellow.contact.connection().lanes().isIdle()));
    }

    private void begin(long leaveBy) {
        this.leaveBy = leaveBy;
        room.leadership.stepDown();
        room.kicks.review(0, room.now());
    }
}
