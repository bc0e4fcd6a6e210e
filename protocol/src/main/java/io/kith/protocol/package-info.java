/**
 * What agents and services must agree on: limits, names and addresses here, and the wire in the packages below.
 * Nothing in this module does I/O.
 */
@NullMarked
package io.kith.protocol;

import org.jspecify.annotations.NullMarked;
