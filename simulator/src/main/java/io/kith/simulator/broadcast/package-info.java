/**
 * Events for a whole world, in virtual time. Kith's own agents and tracker are measured beside the three gossip protocols of D'Angelo and Ferretti's study.
 */
@NullMarked
package io.kith.simulator.broadcast;

import org.jspecify.annotations.NullMarked;
