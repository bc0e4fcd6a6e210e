/**
 * The one thread that owns the tracker's logic, with its clock, its calls to the social graph and its metrics. Nothing
 * that runs on it waits for anything.
 */
@NullMarked
package io.kith.tracker.loop;

import org.jspecify.annotations.NullMarked;
