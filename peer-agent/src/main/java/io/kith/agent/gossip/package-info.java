/**
 * An agent's part in carrying events to a whole world. It pushes them along a tree, and pulls what digests show to be missing.
 */
@NullMarked
package io.kith.agent.gossip;

import org.jspecify.annotations.NullMarked;
