package io.kith.simulator.run;

import io.kith.simulator.workload.Player;

/** One of the workload's players, with what the scenario has dealt to it. */
record Part(Player player, Manner manner) {}
