/** What the agent costs a game. The game runs in a JVM of its own, among neighbours who are real agents too. */
@NullMarked
package player;

import org.jspecify.annotations.NullMarked;
