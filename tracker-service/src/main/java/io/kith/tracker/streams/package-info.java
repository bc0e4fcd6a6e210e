/**
 * The gRPC streams of agents and gateways. Each is joined to the core, or passed on to the replica that owns its world,
 * with a bound on what can wait in either direction.
 */
@NullMarked
package io.kith.tracker.streams;

import org.jspecify.annotations.NullMarked;
