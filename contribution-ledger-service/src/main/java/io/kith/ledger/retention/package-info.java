/**
 * Deletes the tallies and ids that can no longer be repeated. It is why storage grows with pairs of players and not
 * with time.
 */
@NullMarked
package io.kith.ledger.retention;

import org.jspecify.annotations.NullMarked;
