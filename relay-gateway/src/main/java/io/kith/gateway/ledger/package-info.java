/** Tells the ledger what the gateway carried for each player, and asks it for priorities. No update waits for either. */
@NullMarked
package io.kith.gateway.ledger;

import org.jspecify.annotations.NullMarked;
