package io.kith.social.files;

/** A line that is neither blank nor a comment. The file's first line is number 1. */
record Line(long number, String text) {}
