/** Input that is just past each of the stated limits. */
@NullMarked
package bounds;

import org.jspecify.annotations.NullMarked;
