/**
 * What a run plays: who the players are, where they really stand, what they send and what network they sit on. A
 * workload is fixed by its files and its seed, and is the same for real agents and for simulated ones.
 */
@NullMarked
package io.kith.simulator.workload;

import org.jspecify.annotations.NullMarked;
