package io.kith.tracker.core;

import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Reach;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.time.Nanos;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The next message for one agent. It notes which contacts changed and works out the difference only when it is sent,
 * so a change that is undone in between costs nothing.
 */
final class Outbox {
    private final Player owner;
    private final PostRoom post;
    private final List<Contact> changed = new ArrayList<>();
    private final IntArrayList forgotten = new IntArrayList();
    private ToAgent.@Nullable Builder draft;
    private boolean posted;
    private long sentAt;
    private long sendBy = Nanos.NEVER;

    Outbox(Player owner, PostRoom post) {
        this.owner = owner;
        this.post = post;
    }

    /** The message that will go out as soon as the current input has been dealt with. */
    ToAgent.Builder urgent() {
        post();
        return draft();
    }

    void changed(Contact contact, boolean urgent, long now) {
        list(contact);
        schedule(urgent, now);
    }

    /** For news that is best sent now, and does no harm until {@code neededAt}. A busy tracker holds it until then. */
    void foresaw(Contact contact, long neededAt, long now) {
        if (neededAt > now && post.isBusy(now) && !owner.dense()) {
            list(contact);
            sendBy = Math.min(sendBy, neededAt);
        } else {
            changed(contact, true, now);
        }
    }

    /** For what the pair may see and hear, which does not wait even in a crowd. */
    void reconsider(Contact contact) {
        list(contact);
        post();
    }

    void forget(int member, boolean urgent, long now) {
        forgotten.add(member);
        schedule(urgent, now);
    }

    void tick(long now) {
        if (now >= sendBy || now - sentAt >= Tuning.KEEP_ALIVE_NANOS) {
            post();
        }
    }

    /** What an agent missed while its stream was down is worked out again from what it holds when it resumes. */
    void discard() {
        changed.forEach(contact -> contact.inOutbox = false);
        changed.clear();
        forgotten.clear();
        draft = null;
        sendBy = Nanos.NEVER;
    }

    void send(Notary notary, long now) {
        posted = false;
        AgentLink link = owner.link;
        if (link != null) {
            for (int i = 0; i < forgotten.size(); i++) {
                draft().addForgotten(forgotten.getInt(i));
            }
            for (Contact contact : changed) {
                if (!contact.dropped) {
                    describe(contact, notary);
                }
            }
            if (draft != null || now - sentAt >= Tuning.KEEP_ALIVE_NANOS) {
                sentAt = now;
                link.send(draft().build());
            }
        }
        discard();
    }

    private void describe(Contact contact, Notary notary) {
        if (contact.mirror == null) {
            // A claim: the agent keeps what it holds.
            return;
        }
        Player other = contact.mirror.owner;
        Hearing hearing = Hearing.between(contact, other);
        boolean restate = false;
        List<Endpoint> addresses = addressesOf(other);
        if (!contact.introduced) {
            contact.toldAddresses = addresses == null ? List.of() : addresses;
            restate = !hearing.equals(Hearing.NONE);
            contact.introduced = true;
            contact.held = true;
            contact.resumed = false;
            draft().addIntroductions(Introduction.newBuilder()
                    .setMember(other.member)
                    .setPlayer(other.id)
                    .setPublicKey(other.publicKey)
                    .setSalt(contact.salt)
                    .setVoucher(notary.voucher(owner.join().build(), other.id))
                    .addAllAddresses(contact.toldAddresses));
        } else if (addresses != null && !addresses.equals(contact.toldAddresses)) {
            contact.toldAddresses = addresses;
            draft().addReaches(Reach.newBuilder().setMember(other.member).addAllAddresses(addresses));
        }
        contact.resumed = contact.resumed && awaitsBlocks(contact, hearing, other);
        if (!contact.resumed && (restate || !contact.wasTold(hearing))) {
            contact.told(hearing);
            draft().addProximities(hearing.about(other.member));
        }
    }

    /**
     * A tracker that has just taken a world over knows no blocks yet, and must not cut every conversation short for
     * that. A resumed pair keeps what it holds until they are known, or until there is other news for it.
     */
    private boolean awaitsBlocks(Contact contact, Hearing hearing, Player other) {
        return owner.world.channels().personal != 0
                && !(owner.privacy.knowsBlocks() && other.privacy.knowsBlocks())
                && contact.wasToldPlacesOf(hearing)
                && !owner.restricted()
                && !other.restricted();
    }

    /** The only place where an address leaves for an agent. Null where the tracker cannot tell yet. */
    private @Nullable List<Endpoint> addressesOf(Player other) {
        return switch (owner.privacy.towards(other.privacy)) {
            case ALLOWED -> other.reachability.shownTo(owner.reachability);
            case DENIED -> List.of();
            case UNKNOWN -> null;
        };
    }

    private void list(Contact contact) {
        if (!contact.inOutbox) {
            contact.inOutbox = true;
            changed.add(contact);
        }
    }

    private void schedule(boolean urgent, long now) {
        if (urgent && owner.dense() && now - sentAt < Tuning.DENSE_NEWS_NANOS) {
            sendBy = Math.min(sendBy, sentAt + Tuning.DENSE_NEWS_NANOS);
        } else if (urgent) {
            post();
        } else {
            sendBy = Math.min(sendBy, now + Tuning.MINOR_NEWS_NANOS);
        }
    }

    private void post() {
        if (!posted) {
            posted = true;
            post.add(this);
        }
    }

    private ToAgent.Builder draft() {
        if (draft == null) {
            draft = ToAgent.newBuilder();
        }
        return draft;
    }
}
