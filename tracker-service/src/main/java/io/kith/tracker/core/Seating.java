package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import it.unimi.dsi.fastutil.objects.ObjectArraySet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where one player sits among the gateways. */
final class Seating {
    @Nullable
    Gateway gateway;
    /** During a move: the gateway that it is leaving, and when that seat is given up. */
    @Nullable
    Gateway former;

    long releaseAt;

    /** The gateway connection that the agent holds. The key is empty where the agent has only told its salt. */
    ByteString heldSalt = ByteString.EMPTY;

    ByteString heldKey = ByteString.EMPTY;
    /** The gateways that turned out not to have that connection. */
    final Set<ByteString> asked = new ObjectArraySet<>();

    ByteString refusedBy = ByteString.EMPTY;
    /** No new seat is sought before this. */
    long retryAt;
    /** No nearer gateway is sought before this. */
    long reviewAt;

    void holds(ByteString salt) {
        if (!salt.equals(heldSalt)) {
            heldSalt = salt;
            heldKey = ByteString.EMPTY;
            asked.clear();
        }
    }

    /** Whether the agent came with a connection, and the tracker has yet to find the gateway at its other end. */
    boolean searching() {
        return heldKey.isEmpty() && !heldSalt.isEmpty();
    }

    List<Gateway> seats() {
        return Stream.of(former, gateway).filter(Objects::nonNull).toList();
    }
}
