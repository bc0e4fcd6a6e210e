/**
 * Adds a whole friends file in one transaction. The file streams into a temporary table and PostgreSQL does the
 * sorting, so the service's memory does not grow with it.
 */
@NullMarked
package io.kith.social.imports;

import org.jspecify.annotations.NullMarked;
