/** The commands for rooms. One simulates them, and one runs the gateway that they may name. */
@NullMarked
package io.kith.cli.rooms;

import org.jspecify.annotations.NullMarked;
