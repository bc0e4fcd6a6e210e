/**
 * A game with no server: the logic that admits players, keeps their table, passes the host's role on and judges cheats.
 * {@link io.kith.agent.room.RoomSession} joins the mechanisms, which each have a file, to an agent.
 */
@NullMarked
package io.kith.agent.room;

import org.jspecify.annotations.NullMarked;
