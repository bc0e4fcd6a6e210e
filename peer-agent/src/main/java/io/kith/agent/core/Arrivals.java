package io.kith.agent.core;

import com.google.protobuf.ByteString;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.agent.receiver.Inbox;
import io.kith.agent.relay.Relay;
import io.kith.agent.source.Outbox;
import io.kith.protocol.link.Lanes;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Thinned;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Topic;

/** Takes each frame and message to the role that it is for. */
final class Arrivals implements Mesh.Listener {
    private final Mesh mesh;
    private final Outbox outbox;
    private final Relay relay;
    private final Inbox inbox;
    private final Roles roles;

    private boolean updates;
    private boolean others;

    Arrivals(Mesh mesh, Outbox outbox, Relay relay, Inbox inbox, Roles roles) {
        this.mesh = mesh;
        this.outbox = outbox;
        this.relay = relay;
        this.inbox = inbox;
        this.roles = roles;
    }

    /** Whether all that has come since the last call was updates, and any has. */
    boolean wereOnlyUpdates() {
        boolean only = updates && !others;
        updates = false;
        others = false;
        return only;
    }

    @Override
    public void onCarrier(Remote from, Frame.Carrier frame, long now) {
        updates = true;
        if (from instanceof Contact source && frame instanceof Frame.Own) {
            inbox.onDirect(source, frame.update(), now);
        } else if (from instanceof Contact player && frame instanceof Frame.Relayed relayed) {
            inbox.onRelayed(player, relayed, now);
        } else if (from instanceof Contact source && frame instanceof Frame.Handover handover) {
            relay.forward(source, handover, now);
            if (handover.keep()) {
                inbox.onDirect(source, frame.update(), now);
            }
        } else if (!(from instanceof Contact) && frame instanceof Frame.Forwarded forwarded) {
            inbox.onForwarded(from, forwarded, now);
        } else {
            mesh.station().drop(Drop.UNEXPECTED);
        }
    }

    @Override
    public void onControl(Contact from, Control control, long now) {
        others = true;
        switch (control.getKindCase()) {
            case KEY -> inbox.onKey(from, control.getKey(), now);
            case RECEPTION -> outbox.onReception(from, control.getReception());
            case MUTE -> {
                from.setMuting(control.getMute().getChannels());
                outbox.onProximity(from, now);
            }
            case LEASE_REQUEST -> relay.onRequest(from, control.getLeaseRequest(), now);
            case LEASE_GRANT -> {
                outbox.onGrant(from, control.getLeaseGrant(), now);
            }
            default -> {}
        }
    }

    @Override
    public void onThinned(Thinned thinned, long now) {
        others = true;
        outbox.onThinned(thinned, now);
    }

    @Override
    public void onPost(Contact from, Frame.Post post, boolean tunnelled, long now) {
        others = true;
        roles.of(post.topic()).onPost(from, post.bytes(), tunnelled, now);
    }

    @Override
    public void onMessage(Contact from, int lane, ByteString message, long now) {
        others = true;
        roles.of(lane == Lanes.ROOM ? Topic.ROOM : Topic.MESSAGES).onMessage(from, lane, message, now);
    }
}
