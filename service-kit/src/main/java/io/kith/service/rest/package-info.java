/**
 * What all REST calls have in common: the key, limits, ids, paging and errors. Every error is a problem document
 * that names its cause.
 */
@NullMarked
package io.kith.service.rest;

import org.jspecify.annotations.NullMarked;
