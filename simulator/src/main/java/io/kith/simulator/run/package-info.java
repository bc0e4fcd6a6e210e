/**
 * Plays a workload on the virtual platform under one policy, and gathers what came of it. The same scenario always
 * gives the same outcome.
 */
@NullMarked
package io.kith.simulator.run;

import org.jspecify.annotations.NullMarked;
