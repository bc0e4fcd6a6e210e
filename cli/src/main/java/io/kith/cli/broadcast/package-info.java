/**
 * The command that simulates events for a whole world. It owns its options and what it prints.
 */
@NullMarked
package io.kith.cli.broadcast;

import org.jspecify.annotations.NullMarked;
