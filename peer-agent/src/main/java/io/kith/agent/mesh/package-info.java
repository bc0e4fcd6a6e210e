/**
 * The agent's connections: to the players that it has been introduced to, and to its gateway. It owns the uplink that
 * they share, and decides which datagram leaves next.
 */
@NullMarked
package io.kith.agent.mesh;

import org.jspecify.annotations.NullMarked;
