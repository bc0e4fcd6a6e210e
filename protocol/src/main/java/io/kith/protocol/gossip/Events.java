package io.kith.protocol.gossip;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.Notice;
import io.kith.protocol.rpc.Pass;
import io.kith.protocol.rpc.Signed;
import org.jspecify.annotations.Nullable;

/** Signs, reads and checks passes and events. */
public final class Events {
    /** The origin of an announcement. No player has this id. */
    public static final String BACKEND = "";

    private static final ByteString PASS_LABEL = ByteString.copyFromUtf8("kith pass 1\n");
    private static final ByteString EVENT_LABEL = ByteString.copyFromUtf8("kith event 1\n");
    /** Leaves room for later fields, and fits in a post. */
    private static final int LONGEST_BODY_BYTES = EventLimits.PAYLOAD_BYTES + 128;

    private Events() {}

    public static Signed issue(Suite.Signer tracker, Pass pass) {
        return sign(tracker, PASS_LABEL, pass.toByteString());
    }

    /** The signature covers the pass, so nobody can take an event over by getting a pass for its origin's key. */
    public static Event write(Suite.Signer origin, Signed pass, Notice notice) {
        return Event.newBuilder()
                .setPass(pass)
                .setNotice(sign(origin, EVENT_LABEL.concat(pass.getSignature()), notice.toByteString()))
                .build();
    }

    public static Event announce(Suite.Signer tracker, Notice notice) {
        return Event.newBuilder()
                .setAnnounced(true)
                .setNotice(sign(tracker, EVENT_LABEL, notice.toByteString()))
                .build();
    }

    /** The event without whatever a forwarder may have added to it, or null if it is malformed or too long. */
    public static @Nullable Read read(Event event) {
        if (!isWellFormed(event.getNotice())
                || (event.getAnnounced() ? event.hasPass() : !isWellFormed(event.getPass()))) {
            return null;
        }
        try {
            Notice notice = Notice.parseFrom(event.getNotice().getBody());
            Pass pass = Pass.parseFrom(event.getPass().getBody());
            if (notice.getPayload().size() > EventLimits.PAYLOAD_BYTES || (event.hasPass() && notice.hasRevocation())) {
                return null;
            }
            Event.Builder bare =
                    Event.newBuilder().setNotice(bare(event.getNotice())).setHops(event.getHops());
            return new Read(
                    (event.hasPass() ? bare.setPass(bare(event.getPass())) : bare.setAnnounced(true)).build(),
                    pass,
                    notice);
        } catch (InvalidProtocolBufferException malformed) {
            return null;
        }
    }

    /** 0 for an event that has no signature. */
    public static long id(Event event) {
        ByteString signature = event.getNotice().getSignature();
        return signature.size() < Long.BYTES
                ? 0
                : signature.asReadOnlyByteBuffer().getLong();
    }

    /**
     * An event's parts, which nothing has verified yet.
     *
     * @param pass empty for an announcement
     */
    public record Read(Event event, Pass pass, Notice notice) {
        public String origin() {
            return pass.getPlayer();
        }

        /** Whether this tracker signed the pass, or the announcement. */
        public boolean isVouchedBy(Suite suite, ByteString trackerKey) {
            return event.getAnnounced()
                    ? verifies(suite, trackerKey, EVENT_LABEL, event.getNotice())
                    : verifies(suite, trackerKey, PASS_LABEL, event.getPass());
        }

        public boolean isSignedByItsPlayer(Suite suite) {
            return verifies(
                    suite,
                    pass.getPublicKey(),
                    EVENT_LABEL.concat(event.getPass().getSignature()),
                    event.getNotice());
        }
    }

    private static Signed sign(Suite.Signer signer, ByteString context, ByteString body) {
        return Signed.newBuilder()
                .setBody(body)
                .setSignature(signer.sign(context.concat(body)))
                .build();
    }

    private static boolean verifies(Suite suite, ByteString key, ByteString context, Signed signed) {
        return suite.verifies(key, context.concat(signed.getBody()), signed.getSignature());
    }

    private static boolean isWellFormed(Signed signed) {
        return signed.getSignature().size() == Suite.SIGNATURE_BYTES
                && signed.getBody().size() <= LONGEST_BODY_BYTES;
    }

    private static Signed bare(Signed signed) {
        return Signed.newBuilder()
                .setBody(signed.getBody())
                .setSignature(signed.getSignature())
                .build();
    }
}
