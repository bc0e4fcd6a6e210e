/**
 * The {@code simulate} command. It turns options into a workload and a scenario, and a finished run into text, JSON or
 * a page.
 */
@NullMarked
package io.kith.cli.simulate;

import org.jspecify.annotations.NullMarked;
