package io.kith.agent.source;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Reachability;
import io.kith.protocol.reciprocity.Reciprocity;
import io.kith.protocol.wire.Coordinate;
import org.jspecify.annotations.Nullable;

/** A player who may relay for us, and what it last said that it could spare. */
public final class Candidate {
    private final int member;
    private final Mesh mesh;
    private final Reachability reachability;
    private Coordinate coordinate = Coordinate.UNKNOWN;
    private int spareBytesPerSecond;
    private long heardAt;

    Candidate(int member, Mesh mesh, Reachability reachability) {
        this.reachability = reachability;
        this.member = member;
        this.mesh = mesh;
    }

    public int member() {
        return member;
    }

    public int spareBytesPerSecond() {
        return spareBytesPerSecond;
    }

    /** When {@link #spareBytesPerSecond} was learned. */
    public long heardAt() {
        return heardAt;
    }

    /** Takes what we have just asked for off the spare, until the relay says more. */
    public void reserve(int bytesPerSecond) {
        spareBytesPerSecond = Math.max(0, spareBytesPerSecond - bytesPerSecond);
    }

    /** Null if we have not been introduced. */
    public @Nullable Contact contact() {
        return mesh.contact(member);
    }

    /** A player whom few can reach keeps to the relays that it has reached. */
    boolean mayBeReached(long now) {
        Contact contact = contact();
        return reachability.isWalledIn()
                ? contact != null && contact.isReachable()
                : contact == null || !contact.isOutOfReach(now);
    }

    public double index() {
        Contact contact = contact();
        return contact == null ? Reciprocity.NEUTRAL : contact.index();
    }

    /** From us: measured where a path is open, otherwise predicted. */
    public double roundTripMillis() {
        Contact contact = contact();
        return contact != null && contact.isReachable()
                ? contact.roundTripNanos() / 1e6
                : mesh.station().coordinate().roundTripMillis(coordinate);
    }

    /** From the candidate to a receiver, predicted. */
    public double roundTripMillis(Recipient recipient) {
        return coordinate.roundTripMillis(
                recipient.contact().connection().path().coordinate());
    }

    void heard(int spareBytesPerSecond, long now) {
        this.spareBytesPerSecond = Math.max(0, spareBytesPerSecond);
        this.heardAt = now;
    }

    void setCoordinate(Coordinate coordinate) {
        this.coordinate = coordinate;
    }
}
