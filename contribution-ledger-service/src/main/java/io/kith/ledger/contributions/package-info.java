/**
 * What a backend adds over REST: relayed bytes and points. Each addition has an id, which makes it safe to send
 * again.
 */
@NullMarked
package io.kith.ledger.contributions;

import org.jspecify.annotations.NullMarked;
