/**
 * Joins a world as a player would, and says in plain words what the network allows.
 * It reports what the agent observed, and says so where that cannot settle a question.
 */
@NullMarked
package io.kith.cli.doctor;

import org.jspecify.annotations.NullMarked;
