/**
 * Reads a friends file as people save them, or says which line it cannot read. It is plain Java, shared by the import
 * and the simulator.
 */
@NullMarked
package io.kith.social.files;

import org.jspecify.annotations.NullMarked;
