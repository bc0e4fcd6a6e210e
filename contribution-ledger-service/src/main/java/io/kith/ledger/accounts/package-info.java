/**
 * The lasting record: each player's totals and each pair's. Every write goes through {@code Postings}, and every read
 * through the JPA repositories.
 */
@NullMarked
package io.kith.ledger.accounts;

import org.jspecify.annotations.NullMarked;
