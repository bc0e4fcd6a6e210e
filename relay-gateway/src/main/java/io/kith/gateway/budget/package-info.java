/**
 * Holds a world to its gateway budget by thinning streams, the least deserving first. It knows bytes and ranks, and
 * nothing of players or connections.
 */
@NullMarked
package io.kith.gateway.budget;

import org.jspecify.annotations.NullMarked;
