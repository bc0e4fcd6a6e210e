/**
 * The service that records who has relayed how much for whom. Receipts and contributions become postings by the rules
 * in {@code crediting}, and {@code accounts} stores and serves the result.
 */
@NullMarked
package io.kith.ledger;

import org.jspecify.annotations.NullMarked;
