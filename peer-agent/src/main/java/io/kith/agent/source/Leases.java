package io.kith.agent.source;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Directory;
import io.kith.agent.mesh.Mesh;
import io.kith.protocol.rpc.LeaseGrant;
import io.kith.protocol.rpc.LeaseRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The leases of one stream. */
final class Leases {
    private final OutboundStream stream;
    private final Mesh mesh;
    private final Directory directory;
    private final List<Lease> held = new ArrayList<>();
    private final List<Lease> view = Collections.unmodifiableList(held);
    /** Counts across leases, so that a late answer to one that has ended is never taken for its successor's. */
    private int serial;

    Leases(OutboundStream stream, Mesh mesh, Directory directory) {
        this.stream = stream;
        this.mesh = mesh;
        this.directory = directory;
    }

    List<Lease> all() {
        return view;
    }

    @Nullable
    Lease with(int relay) {
        for (Lease lease : held) {
            if (lease.relay() == relay) {
                return lease;
            }
        }
        return null;
    }

    Lease open(int relay, long now) {
        Lease lease = with(relay);
        if (lease == null) {
            lease = new Lease(relay, now);
            held.add(lease);
        }
        Recipient itself = stream.recipient(relay);
        if (itself != null && itself.planned != null) {
            itself.planned.unplan(itself);
        }
        pair(lease, itself);
        return lease;
    }

    /** The recipient has come into the audience, or gone out of it. */
    void onAudience(Recipient recipient) {
        if (!recipient.inAudience) {
            held.forEach(lease -> lease.drop(recipient));
        }
        Lease own = with(recipient.contact().member());
        if (own != null) {
            pair(own, recipient.inAudience ? recipient : null);
        }
    }

    void cutOff(Contact contact) {
        Recipient recipient = stream.recipient(contact.member());
        for (Lease lease : held) {
            if (lease.relay() == contact.member()) {
                lease.dropAll();
            } else if (recipient != null) {
                lease.drop(recipient);
            }
        }
    }

    /** Returns the request for more copies that this is the first answer to, if it is one. */
    @Nullable
    LeaseRequest onGrant(Contact relay, LeaseGrant grant, long now) {
        Lease lease = with(relay.member());
        if (lease == null) {
            return null;
        }
        int before = lease.granted();
        LeaseRequest request = lease.onGrant(grant, now);
        return request != null && request.getCopies() > before ? request : null;
    }

    void settle() {
        for (Lease lease : held) {
            lease.contact = mesh.contact(lease.relay());
            lease.settle();
        }
    }

    /** Tells each relay what has changed, and ends the leases that have no receivers left. */
    void negotiate(long now) {
        for (Iterator<Lease> each = held.iterator(); each.hasNext(); ) {
            Lease lease = each.next();
            lease.contact = mesh.contact(lease.relay());
            if (lease.isEmpty()) {
                lease.setExtraCopies(0);
                pair(lease, null);
                each.remove();
            }
            lease.negotiate(stream, () -> ++serial, mesh, directory, now);
        }
    }

    private static void pair(Lease lease, @Nullable Recipient relayAsReceiver) {
        if (lease.asReceiver != null) {
            lease.asReceiver.own = null;
        }
        lease.asReceiver = relayAsReceiver;
        if (relayAsReceiver != null) {
            relayAsReceiver.own = lease;
        }
    }
}
