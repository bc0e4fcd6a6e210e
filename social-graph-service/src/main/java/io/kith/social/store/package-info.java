/**
 * The graph's two tables, and the rules for changing them side by side. A change to a pair locks the two players' rows;
 * a change to many, an import or an erasure, locks the table against other writers and never against readers.
 */
@NullMarked
package io.kith.social.store;

import org.jspecify.annotations.NullMarked;
