package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.Path;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.protocol.rpc.Reception;
import io.kith.protocol.time.Nanos;
import org.jspecify.annotations.Nullable;

/** Acts on the paths of one stream that have failed: distrusts a direct one, and leaves a relay that drops or delays. */
final class PathJudge {
    /** A relay that fails two receivers within this time is at fault itself, and is avoided. */
    private static final long STRIKE_NANOS = seconds(10);

    private static final long FAILED_RELAY_AVOIDED_NANOS = seconds(600);

    /** An uplink this far behind is at the point of dropping its own copies. */
    private static final long LOSING_DELAY_NANOS = millis(400);

    private final OutboundStream stream;
    private final Mesh mesh;
    private final Candidates candidates;
    private final SendTimes sendTimes;

    PathJudge(OutboundStream stream, Mesh mesh, Candidates candidates, SendTimes sendTimes) {
        this.stream = stream;
        this.mesh = mesh;
        this.candidates = candidates;
        this.sendTimes = sendTimes;
    }

    void onReception(Recipient recipient, Reception reception) {
        // What waited or went stale on this uplink says nothing against the path beyond it.
        long ownDelay = mesh.uplink().ownDelayNanos();
        if (ownDelay > LOSING_DELAY_NANOS && reception.getState() == Reception.State.STATE_LOSSY) {
            return;
        }
        // A direct path that is slow is still the shortest.
        recipient.watch.report(
                reception,
                recipient.path == Path.RELAYED ? stream.roundTripNanos(recipient) / 2 + ownDelay : Nanos.NEVER);
    }

    void check(Recipient recipient, long now) {
        Contact contact = recipient.contact();
        long roundTrip = (stream.roundTripNanos(recipient) + contact.roundTripNanos()) / 2;
        Contact failed = recipient.watch.failure(sendTimes, roundTrip, now);
        if (contact.equals(failed)) {
            recipient.directFailed(now);
            contact.connection().path().distrust(now);
            mesh.uplink().watch(contact);
        } else if (failed != null) {
            recipient.shun(failed.member());
            strike(stream.lease(failed.member()), recipient, now);
        }
    }

    private void strike(@Nullable Lease lease, Recipient failed, long now) {
        if (lease == null) {
            return;
        }
        lease.drop(failed);
        if (now - lease.struckAt < STRIKE_NANOS) {
            candidates.avoid(lease.relay(), now + FAILED_RELAY_AVOIDED_NANOS);
            lease.dropAll();
        }
        lease.struckAt = now;
    }
}
