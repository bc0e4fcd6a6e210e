package io.kith.gateway.fanout;

import io.kith.gateway.budget.Flow;
import io.kith.protocol.Limits;
import io.kith.protocol.reciprocity.Reciprocity;
import io.kith.protocol.rpc.Rights;
import io.kith.protocol.time.Nanos;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A player of a world, who sits at this gateway, at another, or for a few seconds at both. */
final class Member {
    private final int number;
    private final @Nullable Flow[] flows = new Flow[Limits.CHANNELS];
    private Usage.Tally tally;
    private @Nullable PlayerLink link;
    private List<Trunk> trunks = List.of();
    private long seatLapsesAt = Nanos.NEVER;
    private long placementLapsesAt = Nanos.NEVER;
    private double priority = Reciprocity.NEUTRAL;
    private Rights rights = Rights.getDefaultInstance();
    private boolean streamed;

    Member(int number, Usage.Tally tally) {
        this.number = number;
        this.tally = tally;
    }

    int number() {
        return number;
    }

    String player() {
        return tally.player();
    }

    Usage.Tally tally() {
        return tally;
    }

    /** The tracker has given this number to another player. */
    void reassign(Usage.Tally newTally) {
        tally = newTally;
        priority = Reciprocity.NEUTRAL;
    }

    /** Null unless the player sits here. */
    @Nullable
    PlayerLink link() {
        return link;
    }

    /** To the other gateways at which the player sits. */
    List<Trunk> trunks() {
        return trunks;
    }

    boolean isMoving() {
        return link != null && !trunks.isEmpty();
    }

    void seat(@Nullable PlayerLink newLink) {
        link = newLink;
        seatLapsesAt = Nanos.NEVER;
        rights = Rights.getDefaultInstance();
    }

    /** Those of its seat here. One who sits elsewhere is denied nothing. */
    Rights rights() {
        return rights;
    }

    void setRights(Rights newRights) {
        if (link != null) {
            rights = newRights;
        }
    }

    void place(List<Trunk> newTrunks) {
        trunks = newTrunks;
        placementLapsesAt = Nanos.NEVER;
    }

    /** The word that this player has left may have been lost with the last owner, so the new one must name it. */
    void awaitConfirmation(long deadline) {
        seatLapsesAt = deadline;
        placementLapsesAt = deadline;
    }

    boolean isSeatLapsed(long now) {
        return now >= seatLapsesAt;
    }

    boolean isPlacementLapsed(long now) {
        return now >= placementLapsesAt;
    }

    double priority() {
        return priority;
    }

    void setPriority(double newPriority) {
        priority = newPriority;
    }

    boolean hasStreamed() {
        return streamed;
    }

    Flow flow(int channel) {
        Flow flow = flows[channel];
        if (flow == null) {
            flow = new Flow(tally.number() + channel);
            flows[channel] = flow;
            streamed = true;
        }
        return flow;
    }
}
