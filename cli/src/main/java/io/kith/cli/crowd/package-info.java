/**
 * Plays a workload with real agents against any deployment, as a game and its backend would. It uses only the public
 * Java API and REST.
 */
@NullMarked
package io.kith.cli.crowd;

import org.jspecify.annotations.NullMarked;
