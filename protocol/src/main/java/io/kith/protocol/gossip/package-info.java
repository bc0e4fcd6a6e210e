/**
 * What agents and trackers agree on about events for a whole world. It holds their limits, and how they are signed.
 */
@NullMarked
package io.kith.protocol.gossip;

import org.jspecify.annotations.NullMarked;
