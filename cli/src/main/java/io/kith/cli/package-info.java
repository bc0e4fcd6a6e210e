/**
 * The {@code kith} command. It names the subcommands, and turns whatever stops one into a message and an exit status.
 */
@NullMarked
package io.kith.cli;

import org.jspecify.annotations.NullMarked;
