/**
 * A connection between two keys: sealing, proof of address, reliable lanes and packing. Players use it towards each
 * other and towards a gateway alike.
 */
@NullMarked
package io.kith.protocol.link;

import org.jspecify.annotations.NullMarked;
