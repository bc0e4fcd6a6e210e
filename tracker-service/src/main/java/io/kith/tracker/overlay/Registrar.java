package io.kith.tracker.overlay;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.gossip.Events;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.GossipTerms;
import io.kith.protocol.rpc.Notice;
import io.kith.protocol.rpc.Pass;
import io.kith.protocol.rpc.Revocation;
import io.kith.protocol.rpc.Signed;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds the tracker's key for one world, which lives only in memory. It signs passes, revocations and announcements. */
final class Registrar {
    /** A join that asks again sooner gets the same pass, so that it cannot keep the tracker signing. */
    private static final long REISSUE_MILLIS = 60_000;

    private static final long VOID_MILLIS = EventLimits.PASS_LIFE_MILLIS + EventLimits.OLDEST_MILLIS;
    private static final int MOST_REVOCATIONS = 256;

    private final Suite.Signer signer;
    /** Each player's latest, oldest first. */
    private final Map<String, Issued> passes = new LinkedHashMap<>();

    private final ArrayDeque<Revocation> revocations = new ArrayDeque<>();
    private int sequence;

    private record Issued(int member, long atMillis, Signed pass) {}

    Registrar(Suite.Signer signer) {
        this.signer = signer;
    }

    GossipTerms terms(Attendee player, long millis) {
        revocations.removeIf(revocation -> millis - revocation.getThroughMillis() > VOID_MILLIS);
        return GossipTerms.newBuilder()
                .setTrackerKey(signer.publicKey())
                .setJoinedAtMillis(player.joinedAtMillis())
                .addAllRevocations(revocations)
                .build();
    }

    Signed pass(Attendee player, ByteString key, long millis) {
        Issued last = passes.get(player.id());
        if (last != null && last.member == player.member() && millis - last.atMillis < REISSUE_MILLIS) {
            return last.pass;
        }
        Signed pass = Events.issue(
                signer,
                Pass.newBuilder()
                        .setPlayer(player.id())
                        .setPublicKey(key)
                        .setIssuedAtMillis(millis)
                        .build());
        passes.remove(player.id());
        passes.put(player.id(), new Issued(player.member(), millis, pass));
        for (Iterator<Issued> oldest = passes.values().iterator(); millis - oldest.next().atMillis > VOID_MILLIS; ) {
            oldest.remove();
        }
        return pass;
    }

    /** The event that voids a player's passes; null if it has none. */
    @Nullable
    Event revoke(String player, long millis) {
        Issued last = passes.remove(player);
        if (last == null) {
            return null;
        }
        Revocation revocation = Revocation.newBuilder()
                .setPlayer(player)
                .setThroughMillis(last.atMillis)
                .build();
        revocations.add(revocation);
        if (revocations.size() > MOST_REVOCATIONS) {
            revocations.remove();
        }
        return announce(Notice.newBuilder().setRevocation(revocation), millis);
    }

    Event announce(Notice.Builder notice, long millis) {
        return Events.announce(
                signer, notice.setAtMillis(millis).setSequence(sequence++).build());
    }
}
