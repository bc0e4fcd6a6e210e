/** Loads that are made of real agents: a game and its neighbours, a detour, a rush of joins, and a soak's players. */
@NullMarked
package player;

import org.jspecify.annotations.NullMarked;
