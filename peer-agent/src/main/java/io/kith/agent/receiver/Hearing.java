package io.kith.agent.receiver;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Channels;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Mute;
import io.kith.protocol.time.Nanos;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Which streams this player does not want: those that the game has muted, and the farthest ones while the downlink's
 * cap has no room for them. Their sources are told, so that the copies are never sent.
 */
public final class Hearing {

    private static final long REVIEW_NANOS = millis(500);
    /** A voice keeps its place through a silence this long. */
    private static final long PAUSE_NANOS = seconds(10);
    /** A stream that was shed comes back only with this much of the cap to spare, so that the last place does not churn. */
    private static final double RETURN_MARGIN = 0.05;

    private final Mesh mesh;
    private final Channels channels;
    /** By player, so that a mute outlasts the player's leaving and joining again. Oldest first. */
    private final Map<String, Integer> muted = new LinkedHashMap<>();

    private int capBytesPerSecond;
    private long reviewAt = Nanos.NEVER;

    Hearing(Mesh mesh, Channels channels) {
        this.mesh = mesh;
        this.channels = channels;
    }

    public void setMuted(String player, int channel, boolean mute, long now) {
        int before = muted.getOrDefault(player, 0);
        int after = mute ? before | 1 << channel : before & ~(1 << channel);
        if (after == 0) {
            muted.remove(player);
        } else {
            muted.put(player, after);
        }
        if (muted.size() > Limits.WORLD_PLAYERS) {
            muted.remove(muted.keySet().iterator().next());
        }
        for (Contact contact : mesh.contacts()) {
            if (contact.player().equals(player)) {
                tell(contact, now);
            }
        }
    }

    /** Bytes on the wire; 0 for no cap. */
    public void cap(int bytesPerSecond, long now) {
        capBytesPerSecond = bytesPerSecond;
        reviewAt = now;
    }

    public boolean isCapped() {
        return capBytesPerSecond > 0;
    }

    /** Tells a source what is unwanted, if that has changed or it is a new contact. */
    public void tell(Contact source, long now) {
        int unwanted = source.shed() | (muted.isEmpty() ? 0 : muted.getOrDefault(source.player(), 0));
        if (unwanted != source.unwanted()) {
            source.setUnwanted(unwanted);
            mesh.uplink()
                    .tell(source, Control.newBuilder().setMute(Mute.newBuilder().setChannels(unwanted)), now);
        }
    }

    boolean isDue(long now) {
        return now >= reviewAt;
    }

    /** Keeps the channels of higher priority, and within them the nearest sources, as far as the cap goes. */
    void review(List<InboundStream> streams, long now) {
        reviewAt = isCapped() ? now + REVIEW_NANOS : Nanos.NEVER;
        streams.sort(Comparator.<InboundStream>comparingInt(this::priority)
                .reversed()
                .thenComparingInt(stream -> stream.source.proximity().getRemoteness())
                .thenComparing(InboundStream::isShed)
                .thenComparingInt(stream -> stream.source.member())
                .thenComparingInt(stream -> stream.channel));
        double left = isCapped() ? capBytesPerSecond : Double.POSITIVE_INFINITY;
        for (InboundStream stream : streams) {
            int bit = 1 << stream.channel;
            Contact source = stream.source;
            boolean offered =
                    (source.audience() & ~source.barred() & ~muted.getOrDefault(source.player(), 0) & bit) != 0;
            // A stream that has stopped for good makes room, unless we stopped it.
            double rate =
                    now - stream.flow.stallsAt() < PAUSE_NANOS || stream.isShed() ? stream.rate.bytesPerSecond() : 0;
            left -= offered ? rate : 0;
            boolean shed = offered && rate > 0 && left < (stream.isShed() ? RETURN_MARGIN * capBytesPerSecond : 0);
            source.setShed(shed ? source.shed() | bit : source.shed() & ~bit);
        }
        streams.forEach(stream -> tell(stream.source, now));
    }

    private int priority(InboundStream stream) {
        ChannelSpec channel = channels.get(stream.channel);
        return channel == null ? Integer.MIN_VALUE : channel.getPriority();
    }
}
