/**
 * The tracker: worlds and tickets for backends, and neighbours, relay candidates and gateways for agents. Any number of
 * replicas share one PostgreSQL, and each world is served by the one that owns it.
 */
@NullMarked
package io.kith.tracker;

import org.jspecify.annotations.NullMarked;
