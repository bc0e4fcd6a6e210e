/**
 * What PostgreSQL keeps of a world: its rules, its channels and its ejections. Any replica reads and writes them, and
 * the world's owner follows.
 */
@NullMarked
package io.kith.tracker.worlds;

import org.jspecify.annotations.NullMarked;
