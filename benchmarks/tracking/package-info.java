/** A tracker's load: players who have a stream to it and no datagrams, and what it needs around it. */
@NullMarked
package tracking;

import org.jspecify.annotations.NullMarked;
