/**
 * The gateway's logic, behind {@link io.kith.gateway.fanout.Gateway}: seats, routes, and the copies that go to players
 * and to other gateways. It does no I/O and belongs to one thread.
 */
@NullMarked
package io.kith.gateway.fanout;

import org.jspecify.annotations.NullMarked;
