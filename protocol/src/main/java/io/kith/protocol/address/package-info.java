/**
 * Decides which of a player's addresses another player may be told to probe. Whoever introduces players, a tracker or
 * a room's host, asks here.
 */
@NullMarked
package io.kith.protocol.address;

import org.jspecify.annotations.NullMarked;
