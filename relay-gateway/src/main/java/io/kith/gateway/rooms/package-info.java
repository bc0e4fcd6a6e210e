/**
 * A gateway for rooms, which have no tracker. It takes the tracker's place on the gateway's own line, and seats whoever
 * shows a room's pass.
 */
@NullMarked
package io.kith.gateway.rooms;

import org.jspecify.annotations.NullMarked;
