/**
 * The tracker's logic: who is near whom, who may see whose address, who can relay, and who sits at which gateway. It
 * does no I/O, and one thread drives it through {@link io.kith.tracker.core.TrackerCore}.
 */
@NullMarked
package io.kith.tracker.core;

import org.jspecify.annotations.NullMarked;
