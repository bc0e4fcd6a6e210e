/**
 * The four services and their PostgreSQL in one process, on one data folder. It owns that folder: its lock, its
 * secrets and the database in it.
 */
@NullMarked
package io.kith.cli.platform;

import org.jspecify.annotations.NullMarked;
