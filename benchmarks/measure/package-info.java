/**
 * What every timed benchmark needs. It starts servers on a core of their own, repeats runs, and prints their spread.
 */
@NullMarked
package measure;

import org.jspecify.annotations.NullMarked;
