/**
 * The policies that Kith is compared with. They plug into the real agent, and share its engine, headers and headroom.
 */
@NullMarked
package io.kith.simulator.baselines;

import org.jspecify.annotations.NullMarked;
