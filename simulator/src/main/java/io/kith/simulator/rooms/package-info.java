/**
 * Plays real room sessions on the virtual network, through faults drawn from a seed. It judges them by what their games
 * were told and by its own record of who crashed, cheated or lied.
 */
@NullMarked
package io.kith.simulator.rooms;

import org.jspecify.annotations.NullMarked;
