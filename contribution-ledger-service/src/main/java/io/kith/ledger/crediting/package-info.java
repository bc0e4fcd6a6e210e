/**
 * The rules that turn reports into credit: a {@code Report} goes through {@code Tallies} and comes out as a
 * {@code Posting}. They do no I/O, so the service runs them on rows from PostgreSQL and {@code MemoryLedger} on maps.
 */
@NullMarked
package io.kith.ledger.crediting;

import org.jspecify.annotations.NullMarked;
