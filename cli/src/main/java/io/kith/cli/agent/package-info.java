/**
 * The sidecar's place among the commands.
 * The launcher starts the sidecar's own jar, so this is mostly its help.
 */
@NullMarked
package io.kith.cli.agent;

import org.jspecify.annotations.NullMarked;
