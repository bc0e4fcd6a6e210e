package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Endpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one player sits among the gateways. */
final class Seating {
    @Nullable
    Gateway gateway;
    /** The salt of the gateway connection that the agent holds, as far as the tracker knows. */
    ByteString heldSalt = ByteString.EMPTY;
    /** Where a gateway last heard the player; null until one has. */
    @Nullable
    List<Endpoint> addresses;
}
