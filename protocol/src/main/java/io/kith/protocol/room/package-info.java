/**
 * What a room's members and a room gateway both need before they have a connection: tagged datagrams, and cookies. The
 * rest of a room's protocol is the agent's alone.
 */
@NullMarked
package io.kith.protocol.room;

import org.jspecify.annotations.NullMarked;
