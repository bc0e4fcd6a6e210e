/**
 * What the commands that play a workload share. They take the same options, and print the same figures in the same
 * form.
 */
@NullMarked
package io.kith.cli.runs;

import org.jspecify.annotations.NullMarked;
