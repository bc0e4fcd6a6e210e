/**
 * The REST calls of a game's backend and of the console: worlds, tickets and players. Any replica answers them, and
 * asks the world's owner for what only that one knows.
 */
@NullMarked
package io.kith.tracker.backend;

import org.jspecify.annotations.NullMarked;
