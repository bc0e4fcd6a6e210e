/**
 * {@code kith demo}, which starts a platform of its own and plays a crowd on it. It then reports who carried what.
 */
@NullMarked
package io.kith.cli.demo;

import org.jspecify.annotations.NullMarked;
