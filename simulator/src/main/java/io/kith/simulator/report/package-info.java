/**
 * Draws conclusions from finished runs: whether lending paid, what each policy would cost, and which of the paper's
 * claims hold. Its pages are single HTML files that need nothing else.
 */
@NullMarked
package io.kith.simulator.report;

import org.jspecify.annotations.NullMarked;
