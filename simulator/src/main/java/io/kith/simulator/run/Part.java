package io.kith.simulator.run;

import io.kith.simulator.network.Nat;
import io.kith.simulator.workload.Player;
import org.jspecify.annotations.Nullable;

/**
 * One of the workload's players, with what the scenario has dealt to it.
 *
 * @param nat what its own router does; null if it has a public address
 */
record Part(Player player, Manner manner, @Nullable Nat nat) {}
