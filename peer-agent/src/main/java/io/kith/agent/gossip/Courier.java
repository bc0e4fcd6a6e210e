package io.kith.agent.gossip;

import io.kith.agent.mesh.Uplink;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.GossipPost;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Topic;
import java.util.List;
import java.util.function.IntSupplier;

/** Puts gossip on the uplink, behind streams. Others' events go only within what the player still has to lend. */
final class Courier {
    /** Later than any update that is worth sending. */
    private static final long LAG_NANOS = Nanos.millis(500);

    private static final int DATAGRAM_OVERHEAD_BYTES = Datagram.IPV4_HEADER_BYTES + Datagram.OVERHEAD_BYTES;
    private static final int MOST_WANTED = 128;

    private final Uplink uplink;
    private final IntSupplier spareBytesPerSecond;
    private TokenBucket loan = new TokenBucket(0, 0);
    private int loanBytesPerSecond;
    private boolean leaf;

    Courier(Uplink uplink, IntSupplier spareBytesPerSecond) {
        this.uplink = uplink;
        this.spareBytesPerSecond = spareBytesPerSecond;
    }

    void setLeaf(boolean leaf) {
        this.leaf = leaf;
    }

    boolean forwards() {
        return !leaf && spareBytesPerSecond.getAsInt() >= EventLimits.BRANCH_BYTES_PER_SECOND;
    }

    /** The posts that carry an event: one, or two where its origin has a very long id. */
    static List<Frame.Post> wrap(Event event, boolean answer) {
        GossipPost.Builder post = GossipPost.newBuilder().setEvent(event).setAnswer(answer);
        Frame.Post whole = frame(post);
        if (whole.bytes().size() <= Frame.Post.MAX_BYTES) {
            return List.of(whole);
        }
        return List.of(
                frame(GossipPost.newBuilder().setEvent(Event.newBuilder().setPass(event.getPass()))),
                frame(post.setEvent(event.toBuilder().clearPass())));
    }

    void carry(Link to, List<Frame.Post> event, boolean own, long now) {
        for (Frame.Post post : event) {
            if (own || borrow(DATAGRAM_OVERHEAD_BYTES + post.size(), now)) {
                uplink.post(to.contact, post, now + LAG_NANOS);
            }
        }
    }

    void ask(Link holder, List<Long> ids, long now) {
        for (int from = 0; from < ids.size(); from += MOST_WANTED) {
            List<Long> part = ids.subList(from, Math.min(ids.size(), from + MOST_WANTED));
            tell(holder, GossipPost.newBuilder().addAllWanted(part), now);
        }
    }

    void tell(Link to, GossipPost.Builder post, long now) {
        uplink.post(to.contact, frame(post), now + LAG_NANOS);
    }

    private boolean borrow(int bytes, long now) {
        int spare = spareBytesPerSecond.getAsInt();
        if (spare != loanBytesPerSecond) {
            loanBytesPerSecond = spare;
            loan = loan.resized(spare, spare, now);
        }
        return forwards() && loan.take(bytes, now);
    }

    private static Frame.Post frame(GossipPost.Builder post) {
        return new Frame.Post(Topic.GOSSIP, post.build().toByteString());
    }
}
