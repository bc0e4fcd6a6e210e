/**
 * Which replica owns which world, and how the others reach it. An owner serves until it learns of a higher epoch, so
 * losing PostgreSQL stops no stream.
 */
@NullMarked
package io.kith.tracker.replicas;

import org.jspecify.annotations.NullMarked;
