/**
 * The server's side of the console, whose pages are in {@code static/tracker/console}. The browser talks to the tracker
 * alone, so this package reads the ledger and the social graph for it.
 */
@NullMarked
package io.kith.tracker.console;

import org.jspecify.annotations.NullMarked;
