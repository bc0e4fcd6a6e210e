/**
 * Tickets, tokens and vouchers: what the tracker signs and the other services check. Agents can read a ticket but hold
 * no key.
 */
@NullMarked
package io.kith.protocol.ticket;

import org.jspecify.annotations.NullMarked;
