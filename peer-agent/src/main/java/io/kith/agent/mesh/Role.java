package io.kith.agent.mesh;

import com.google.protobuf.ByteString;
import io.kith.protocol.time.Nanos;

/** A use of the mesh beside streams: messages, gossip or a room. */
public interface Role {
    default void onPost(Contact from, ByteString bytes, boolean tunnelled, long now) {}

    /** A reliable message, on one of the role's lanes. */
    default void onMessage(Contact from, int lane, ByteString message, long now) {}

    /** The contact is about to be removed, or replaced by one with new keys. */
    default void forget(Contact contact, long now) {}

    /** Called after every input, before the uplink is flushed, so it must cost nothing while nothing is due. */
    default void advance(long now) {}

    default long dueAt() {
        return Nanos.NEVER;
    }
}
