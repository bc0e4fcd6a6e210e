package io.kith.agent.gossip;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.kith.agent.Broadcast;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.gossip.Events;
import io.kith.protocol.rpc.Digest;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.GossipLinks;
import io.kith.protocol.rpc.GossipPost;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Spreads events over this agent's links. It pushes on the branches, and pulls what digests name and the branches do
 * not bring. Where it has to pull time after time it grafts the link that answers, until duplicates show that the tree
 * is whole again.
 */
final class Spreader {
    private static final int PULLS_TO_GRAFT = 3;
    private static final long DISTRUST_NANOS = Nanos.millis(200);
    private static final int MOST_HOPS = 127;

    private final Mesh mesh;
    private final Gatekeeper gatekeeper;
    private final Courier courier;
    private final Consumer<Broadcast> game;
    private final Chronicle chronicle = new Chronicle();
    private final Wants wants = new Wants();
    private final List<Link> links = new ArrayList<>(0);
    private int usedBits;
    private int pullsInARow;
    private long digestsDueAt = Nanos.NEVER;

    Spreader(Mesh mesh, Gatekeeper gatekeeper, Courier courier, Consumer<Broadcast> game) {
        this.mesh = mesh;
        this.gatekeeper = gatekeeper;
        this.courier = courier;
        this.game = game;
    }

    List<Contact> linked() {
        return links.stream().map(link -> link.contact).toList();
    }

    void relink(GossipLinks wanted, long now) {
        courier.setLeaf(wanted.getLeaf());
        List<Integer> members = new ArrayList<>(wanted.getBranchesList());
        members.addAll(wanted.getCrossingsList());
        linked().stream().filter(contact -> !members.contains(contact.member())).forEach(this::unlink);
        for (int member : members) {
            Contact contact = mesh.contact(member);
            if (contact != null && linkTo(contact) == null && links.size() < EventLimits.LINKS) {
                int bit = Integer.lowestOneBit(~usedBits);
                usedBits |= bit;
                links.add(new Link(contact, bit, now));
            }
        }
        links.forEach(link -> link.branch = wanted.getBranchesList().contains(link.contact.member()));
        schedule(now);
    }

    void unlink(Contact contact) {
        Link link = linkTo(contact);
        if (link != null) {
            links.remove(link);
            usedBits &= ~link.bit;
            chronicle.forget(link);
            wants.forget(link);
        }
    }

    /** Takes an event from the player or the tracker. It goes out on every link, so no one player can stop it. */
    void introduce(Event event, long now) {
        Chronicle.Entry entry = chronicle.find(Events.id(event)) == null ? admit(event, null, now) : null;
        if (entry != null) {
            entry.own = true;
            entry.stray = true;
            push(entry, now);
            schedule(now);
        }
    }

    void onPost(Contact from, ByteString bytes, long now) {
        Link link = linkTo(from);
        if (link == null) {
            mesh.station().drop(Drop.UNEXPECTED);
            return;
        }
        GossipPost post;
        try {
            post = GossipPost.parseFrom(bytes);
        } catch (InvalidProtocolBufferException malformed) {
            mesh.station().drop(Drop.MALFORMED);
            return;
        }
        link.onPost();
        if (post.hasEvent()) {
            onEvent(link, post.getEvent(), post.getAnswer(), now);
        }
        if (post.hasDigest()) {
            onDigest(link, post.getDigest(), now);
        }
        post.getWantedList().forEach(id -> answer(link, id, now));
        schedule(now);
    }

    long dueAt() {
        return Math.min(digestsDueAt, wants.dueAt());
    }

    /** Sends the requests and digests that are due, and gives {@code failing} the members whose links have failed. */
    void advance(IntConsumer failing, long now) {
        if (now >= wants.dueAt()) {
            wants.takeDue(now).forEach((holder, ids) -> {
                holder.unanswered++;
                courier.ask(holder, ids, now);
            });
        }
        for (Link link : links) {
            if (now >= link.digestDueAt(chronicle.latest(), now)) {
                if (link.takeFailure(now)) {
                    failing.accept(link.contact.member());
                }
                Digest.Builder digest = link.digest(chronicle, courier.forwards(), now)
                        .setSinceMillis(gatekeeper.isNewcomer(now) ? gatekeeper.sinceMillis() : 0);
                courier.tell(link, GossipPost.newBuilder().setDigest(digest), now);
            }
        }
        schedule(now);
    }

    private void onEvent(Link from, Event event, boolean answer, long now) {
        if (!event.hasNotice()) {
            from.passAhead = event.getPass();
            return;
        }
        Chronicle.Entry known = chronicle.find(Events.id(event));
        if (known != null) {
            onDuplicate(from, known, answer);
            return;
        }
        boolean whole = event.hasPass() || event.getAnnounced();
        Chronicle.Entry entry =
                admit(whole ? event : event.toBuilder().setPass(from.passAhead).build(), from, now);
        if (entry == null) {
            return;
        }
        entry.holders |= from.bit;
        entry.stray = answer;
        entry.pusher = answer ? null : from;
        from.unanswered = 0;
        pullsInARow = answer ? pullsInARow + 1 : 0;
        if (pullsInARow == PULLS_TO_GRAFT) {
            pullsInARow = 0;
            from.graft();
        }
        if (courier.forwards()) {
            push(entry, now);
        }
    }

    private void onDuplicate(Link from, Chronicle.Entry known, boolean answer) {
        mesh.station().drop(Drop.DUPLICATE);
        known.holders |= from.bit;
        if (answer) {
            from.unanswered = 0;
        } else if (known.pusher != null) {
            known.pusher.onDuplicate();
            from.onDuplicate();
        }
    }

    /** Checks, records and delivers an event that is not in the chronicle. Null if it was dropped. */
    private Chronicle.@Nullable Entry admit(Event event, @Nullable Link from, long now) {
        Events.Read read = Events.read(event);
        if (read == null || (from != null && now < from.distrustedUntil)) {
            mesh.station().drop(read == null ? Drop.MALFORMED : Drop.RATE_LIMITED);
            return null;
        }
        long atMillis = read.notice().getAtMillis();
        Drop fault = chronicle.mayHaveForgotten(atMillis) ? Drop.REPLAYED : gatekeeper.check(read, now);
        if (fault != null) {
            // It stays wanted from other links: nothing shows that this copy is the one that the id stands for.
            mesh.station().drop(fault);
            if (fault == Drop.FORGED && from != null) {
                from.distrustedUntil = now + DISTRUST_NANOS;
            } else if (from != null) {
                from.unanswered = 0;
                wants.decline(from, Events.id(event));
            }
            return null;
        }
        gatekeeper.admit(read, now);
        long id = Events.id(event);
        int hops = (int) Math.min(MOST_HOPS - 1, Integer.toUnsignedLong(event.getHops()));
        Chronicle.Entry entry = chronicle.add(
                id, atMillis, read.event().toBuilder().setHops(hops + 1).build(), now);
        entry.holders = wants.settle(id);
        if (!read.notice().hasRevocation() && atMillis >= gatekeeper.sinceMillis()) {
            game.accept(new Broadcast(read.origin(), read.notice().getPayload().toByteArray(), hops));
        }
        return entry;
    }

    private void push(Chronicle.Entry entry, long now) {
        List<Frame.Post> posts = List.of();
        for (Link link : links) {
            if ((entry.holders & link.bit) != 0) {
                continue;
            }
            if (entry.event != null && (entry.own || link.wantsPushes()) && link.isOpen(now)) {
                posts = posts.isEmpty() ? Courier.wrap(entry.event, false) : posts;
                courier.carry(link, posts, entry.own, now);
            } else if (entry.stray) {
                link.hurry();
            }
        }
    }

    private void onDigest(Link from, Digest digest, long now) {
        from.onDigest(digest, chronicle.latest());
        digest.getIdsList().forEach(id -> onNamed(from, id, false, now));
        digest.getStrayIdsList().forEach(id -> onNamed(from, id, true, now));
    }

    private void onNamed(Link holder, long id, boolean stray, long now) {
        Chronicle.Entry known = chronicle.find(id);
        if (known == null) {
            wants.offer(holder, id, stray, now);
        } else {
            known.holders |= holder.bit;
        }
    }

    private void answer(Link to, long id, long now) {
        Chronicle.Entry entry = chronicle.find(id);
        if (entry != null && entry.event != null && to.answers.take(1, now)) {
            courier.carry(to, Courier.wrap(entry.event, true), entry.own, now);
        }
    }

    private void schedule(long now) {
        digestsDueAt = Nanos.NEVER;
        for (Link link : links) {
            digestsDueAt = Math.min(digestsDueAt, link.digestDueAt(chronicle.latest(), now));
        }
    }

    private @Nullable Link linkTo(Contact contact) {
        for (Link link : links) {
            if (link.contact.equals(contact)) {
                return link;
            }
        }
        return null;
    }
}
