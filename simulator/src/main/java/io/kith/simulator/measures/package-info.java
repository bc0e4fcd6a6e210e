/**
 * The figures of a run, real or simulated. They come from the workload's true positions and from what the receivers'
 * callbacks got, never from what an agent or the tracker believes.
 */
@NullMarked
package io.kith.simulator.measures;

import org.jspecify.annotations.NullMarked;
