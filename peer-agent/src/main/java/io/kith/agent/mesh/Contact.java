package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.link.Connection;
import io.kith.protocol.reciprocity.Reciprocity;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Standing;
import java.net.InetSocketAddress;
import java.util.List;

/** A player that this agent has been introduced to. */
public final class Contact extends Remote {
    /** Over a slower path an update is stale when it comes, and a relay or the gateway nearly always does better. */
    private static final long USABLE_ROUND_TRIP_NANOS = seconds(1);

    private final int member;
    private final String player;
    private final ByteString voucher;
    private boolean sharesAddress;
    private int audience;
    private int near;
    private boolean rated;
    private double closeness;
    private double scr = Reciprocity.NEUTRAL;
    private double pcr = Reciprocity.NEUTRAL;

    /** Datagrams that have come by tunnel since the last direct one. */
    int tunnelledInARow;

    Contact(Introduction introduction, Connection connection) {
        super(connection);
        this.member = introduction.getMember();
        this.player = introduction.getPlayer();
        this.voucher = introduction.getVoucher();
    }

    @Override
    public boolean isReachable() {
        return super.isReachable() && roundTripNanos() <= USABLE_ROUND_TRIP_NANOS;
    }

    public int member() {
        return member;
    }

    public String player() {
        return player;
    }

    public ByteString voucher() {
        return voucher;
    }

    /** False where the two may not see each other's address: then everything between them takes the gateway. */
    public boolean sharesAddress() {
        return sharesAddress;
    }

    /** A bit for each channel on which this player receives our stream. */
    public int audience() {
        return audience;
    }

    /** A bit for each channel on which this player receives our stream, or soon may. */
    public int near() {
        return near;
    }

    public void setProximity(int audience, int near) {
        this.audience = audience;
        this.near = near | audience;
    }

    /** The reciprocity index: how much this player deserves our help, from 0 to 1. */
    public double index() {
        return Reciprocity.index(closeness, scr, pcr);
    }

    /** Whether the ledger has ever told us its standing. */
    public boolean isRated() {
        return rated;
    }

    public void setStanding(Standing standing) {
        rated = true;
        scr = standing.getScr();
        pcr = standing.getPcr();
    }

    public void setCloseness(double closeness) {
        this.closeness = closeness;
    }

    void setAddresses(List<InetSocketAddress> addresses, long now) {
        sharesAddress = !addresses.isEmpty();
        if (sharesAddress) {
            connection.path().offer(addresses, now);
        } else {
            connection.path().withdraw();
        }
    }
}
