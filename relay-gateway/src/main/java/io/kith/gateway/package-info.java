/**
 * The relay gateway, which carries the copies that players cannot. This package starts and stops it; {@code fanout} has
 * the logic, and the other packages connect that to the outside.
 */
@NullMarked
package io.kith.gateway;

import org.jspecify.annotations.NullMarked;
