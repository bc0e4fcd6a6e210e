/**
 * A player's circle: its friends and blocks, whole. Trackers fetch circles to decide who may see whose address, and a
 * backend exports or erases one on a player's request.
 */
@NullMarked
package io.kith.social.circles;

import org.jspecify.annotations.NullMarked;
