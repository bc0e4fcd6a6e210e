/**
 * The JDK's primitives, in the shapes that the wire needs. Nothing here is a new construction.
 */
@NullMarked
package io.kith.protocol.crypto;

import org.jspecify.annotations.NullMarked;
