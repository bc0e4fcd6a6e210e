/**
 * Starts a named service with the defaults and the parts that all of them share. Several services can run in one JVM,
 * each as a context of its own.
 */
@NullMarked
package io.kith.service;

import org.jspecify.annotations.NullMarked;
