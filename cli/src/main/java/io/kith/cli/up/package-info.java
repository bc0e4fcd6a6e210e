/**
 * The commands of an operator who runs Kith on one machine. {@code kith up} serves from a data folder, and
 * {@code kith keys} rotates the keys in it.
 */
@NullMarked
package io.kith.cli.up;

import org.jspecify.annotations.NullMarked;
