/**
 * The game's messages to one player: unreliable ones as posts, and reliable ones on a lane for each channel. A reliable
 * message is answered only once the other game has taken it, which is what holds a fast sender to a slow receiver.
 */
@NullMarked
package io.kith.agent.messages;

import org.jspecify.annotations.NullMarked;
