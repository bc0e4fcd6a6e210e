/**
 * Friendships and blocks, changed one at a time and listed in pages. A friendship is mutual, and a pair with a block
 * in either direction has none.
 */
@NullMarked
package io.kith.social.relations;

import org.jspecify.annotations.NullMarked;
