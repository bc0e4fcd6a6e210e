/**
 * Plays the same crowd through the gateway and through coturn. Every player has a socket of its own, and a copy counts
 * once it has been read from that socket.
 */
@NullMarked
package relay;

import org.jspecify.annotations.NullMarked;
