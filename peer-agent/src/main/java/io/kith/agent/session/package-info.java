/**
 * An agent's dealings with the tracker, the ledger and the social graph, with no I/O. It turns their messages into the
 * agent's inputs, and keeps what it sends to them few and small.
 */
@NullMarked
package io.kith.agent.session;

import org.jspecify.annotations.NullMarked;
