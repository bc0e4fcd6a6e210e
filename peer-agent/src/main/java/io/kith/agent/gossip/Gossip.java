package io.kith.agent.gossip;

import com.google.protobuf.ByteString;
import io.kith.agent.Broadcast;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Role;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.GossipLinks;
import io.kith.protocol.rpc.GossipNews;
import io.kith.protocol.rpc.GossipReport;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * An agent's part in its world's events, between the game, the tracker and the {@link Spreader}. It sends nothing and
 * holds no key until somebody in the world broadcasts.
 */
public final class Gossip implements Role {
    /** Leaves most of what a tracker allows on a stream to the agent's other reports. */
    private static final long REPORT_SPACING_NANOS = Nanos.millis(250);

    private static final int MOST_REPORTED_EVENTS = 2 * EventLimits.PLAYER_EVENTS_PER_WINDOW;

    private final Mesh mesh;
    private final Gatekeeper gatekeeper;
    private final Author author;
    private final Spreader spreader;
    private @Nullable GossipLinks links;
    private GossipReport.@Nullable Builder report;
    private long reportedAt = Nanos.LONG_AGO;

    /** {@code spareBytesPerSecond} is what the player may still lend, once streams have had theirs. */
    public Gossip(
            Mesh mesh, Suite suite, RandomGenerator random, IntSupplier spareBytesPerSecond, Consumer<Broadcast> game) {
        this.mesh = mesh;
        this.gatekeeper = new Gatekeeper(suite);
        this.author = new Author(suite, random, gatekeeper);
        this.spreader = new Spreader(mesh, gatekeeper, new Courier(mesh.uplink(), spareBytesPerSecond), game);
    }

    /** Queues an event. One that finds the queue full is dropped, and counted. */
    public void broadcast(byte[] payload) {
        EventLimits.checkPayload(payload.length);
        if (!author.add(ByteString.copyFrom(payload))) {
            mesh.station().drop(Drop.BACKLOG);
        }
    }

    /** Whether the tracker has had all of the player's events, and so would see to them if the player left. */
    public boolean isIdle() {
        return !author.isWaiting() && report == null;
    }

    /** The players that this agent has links to. */
    public List<Contact> linked() {
        return spreader.linked();
    }

    /** A new stream has opened, perhaps to a tracker that does not know that the world has events. */
    public void onNewStream() {
        author.askAgain();
        if (links != null) {
            report();
        }
    }

    /** Call after the introductions that came with it. */
    public void onNews(GossipNews news, long now) {
        gatekeeper.setClock(news.getNowMillis(), now);
        if (news.hasTerms() && gatekeeper.accept(news.getTerms(), now)) {
            author.discardPass();
        }
        if (news.hasPass()) {
            author.accept(news.getPass());
        }
        if (news.hasLinks()) {
            links = news.getLinks();
            onIntroductions(now);
        }
        news.getEventsList().forEach(event -> spreader.introduce(event, now));
    }

    /** A linked player may have been introduced afresh. */
    public void onIntroductions(long now) {
        if (links != null) {
            spreader.relink(links, now);
        }
    }

    /** What to tell the tracker now, if anything. */
    public @Nullable GossipReport takeReport(long now) {
        if (report == null || now - reportedAt < REPORT_SPACING_NANOS) {
            return null;
        }
        GossipReport taken = report.build();
        report = null;
        reportedAt = now;
        return taken;
    }

    @Override
    public void onPost(Contact from, ByteString bytes, boolean tunnelled, long now) {
        spreader.onPost(from, bytes, now);
    }

    @Override
    public void forget(Contact contact, long now) {
        spreader.unlink(contact);
    }

    /** Waiting events and reports set no alarm of their own: the agent's tick is soon enough. */
    @Override
    public void advance(long now) {
        if (author.isWaiting()) {
            publish(now);
        }
        if (now >= spreader.dueAt()) {
            spreader.advance(this::reportFailing, now);
        }
    }

    @Override
    public long dueAt() {
        return spreader.dueAt();
    }

    private void publish(long now) {
        ByteString key = author.takeRequest(now);
        if (key != null) {
            report().setSigningKey(key);
        }
        for (Event event = author.next(now); event != null; event = author.next(now)) {
            spreader.introduce(event, now);
            if (report().getEventsCount() == MOST_REPORTED_EVENTS) {
                report().removeEvents(0);
            }
            report().addEvents(event);
        }
    }

    private void reportFailing(int member) {
        if (!report().getFailingList().contains(member) && report().getFailingCount() < EventLimits.LINKS) {
            report().addFailing(member);
        }
    }

    private GossipReport.Builder report() {
        if (report == null) {
            report = GossipReport.newBuilder();
        }
        return report;
    }
}
