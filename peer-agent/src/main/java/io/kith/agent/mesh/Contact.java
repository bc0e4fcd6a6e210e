package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.link.Connection;
import io.kith.protocol.reciprocity.Reciprocity;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Proximity;
import io.kith.protocol.rpc.Standing;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A player that this agent has been introduced to. */
public final class Contact extends Remote {
    /** Over a slower path an update is stale when it comes, and a relay or the gateway nearly always does better. */
    private static final long USABLE_ROUND_TRIP_NANOS = seconds(1);

    /** Time for both ends to be introduced, and for a probe or two. */
    private static final long OPENING_NANOS = seconds(2);

    private final int member;
    private String player;
    private final ByteString voucher;
    private boolean sharesAddress;
    private long addressedAt;
    private Proximity proximity = Proximity.getDefaultInstance();
    private @Nullable Inbound inbound;
    private int barred;
    private int muting;
    private int unwanted;
    private int shed;
    private boolean rated;
    private double closeness;
    private double scr = Reciprocity.NEUTRAL;
    private double pcr = Reciprocity.NEUTRAL;

    /** Datagrams that have come by tunnel since the last direct one. */
    int tunnelledInARow;

    /** What the inbox keeps of a player's streams. It hangs from the contact, which each update has found already. */
    public interface Inbound {}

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

    /** In a room, a connection comes before the card that names its other end. */
    public void setPlayer(String player) {
        this.player = player;
    }

    public ByteString voucher() {
        return voucher;
    }

    /** False where the two may not see each other's address: then everything between them takes the gateway. */
    public boolean sharesAddress() {
        return sharesAddress;
    }

    /** Whether it may be reached directly, and has had the time to answer, and still cannot. */
    public boolean isOutOfReach(long now) {
        return sharesAddress && !isReachable() && now - addressedAt > OPENING_NANOS;
    }

    /** Whether several frames for it are still in our own queue. */
    public boolean isBackedUp() {
        return first != null && first.next != null;
    }

    public @Nullable Inbound inbound() {
        return inbound;
    }

    public void setInbound(Inbound inbound) {
        this.inbound = inbound;
    }

    public Proximity proximity() {
        return proximity;
    }

    /** A bit for each channel on which this player is in our area or group. */
    public int audience() {
        return proximity.getAudience();
    }

    /** A bit for each channel on which this player is to be sent our stream. */
    public int receives() {
        return audience() & ~deaf() & ~muting;
    }

    /** A bit for each channel on which this player may not be sent anything. */
    public int deaf() {
        return proximity.getDeaf();
    }

    /** A bit for each channel on which nothing from this player is accepted. */
    public int barred() {
        return barred;
    }

    /** An observer, of which the game is never told. */
    public boolean isHidden() {
        return proximity.getHidden();
    }

    /** This player gets one in this many of a stream's updates. */
    public int divisor(ChannelSpec channel) {
        int band = Math.min(proximity.getBands() >>> (2 * channel.getNumber()) & 3, channel.getBandDivisorsCount());
        return band == 0 ? 1 : Math.max(1, channel.getBandDivisors(band - 1));
    }

    /** The channels on which this player has asked not to be sent our stream. */
    public void setMuting(int channels) {
        muting = channels;
    }

    /** A bit for each channel on which this player receives our stream, or soon may. */
    public int near() {
        return proximity.getNear() | audience();
    }

    /** The channels on which we have asked this player to send us nothing. */
    public int unwanted() {
        return unwanted;
    }

    public void setUnwanted(int channels) {
        unwanted = channels;
    }

    /** Those of {@link #unwanted} that are so only for want of downlink. */
    public int shed() {
        return shed;
    }

    public void setShed(int channels) {
        shed = channels;
    }

    public void setProximity(Proximity proximity) {
        this.proximity = proximity;
        this.barred = proximity.getBarred();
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
        addressedAt = sharesAddress ? addressedAt : now;
        sharesAddress = !addresses.isEmpty();
        if (sharesAddress) {
            connection.path().offer(addresses, now);
        } else {
            connection.path().withdraw();
        }
    }
}
