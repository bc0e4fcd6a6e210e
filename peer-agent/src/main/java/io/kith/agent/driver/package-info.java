/**
 * Connects a {@link io.kith.agent.session.WorldSession} to a real socket, to gRPC and to the game's threads. One event
 * loop owns the session and does all the I/O.
 */
@NullMarked
package io.kith.agent.driver;

import org.jspecify.annotations.NullMarked;
