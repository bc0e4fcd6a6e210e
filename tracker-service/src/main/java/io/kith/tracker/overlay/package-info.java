/**
 * The tracker's part in a world's events. It decides who is linked to whom, vouches for origins, and serves those who have no link.
 */
@NullMarked
package io.kith.tracker.overlay;

import org.jspecify.annotations.NullMarked;
