/**
 * Learns what the player's uplink carries, and notices when something else is filling it. Both come from one-way delays
 * and losses on the way to a few witnesses, so that neither the downlink nor any one path is taken for the uplink.
 */
@NullMarked
package io.kith.agent.capacity;

import org.jspecify.annotations.NullMarked;
