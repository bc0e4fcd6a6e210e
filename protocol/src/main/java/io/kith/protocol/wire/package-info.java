/**
 * The bytes of a datagram and of each frame in it. `docs/protocol.md` gives the same layouts as tables.
 */
@NullMarked
package io.kith.protocol.wire;

import org.jspecify.annotations.NullMarked;
