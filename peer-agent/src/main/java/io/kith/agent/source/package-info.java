/**
 * The agent as a source: it seals each update once and gives every receiver a path, direct while the uplink lasts,
 * then through relays, then through the gateway. A {@link io.kith.agent.source.SourcePolicy} decides which leases to
 * hold.
 */
@NullMarked
package io.kith.agent.source;

import org.jspecify.annotations.NullMarked;
