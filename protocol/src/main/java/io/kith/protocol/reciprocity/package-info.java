/**
 * The formulas that decide who is helped first. All but the gateway's priority are from "Peer-Assisted Online Games
 * with Social Reciprocity" (Wang, Wu, Sun and Yang).
 */
@NullMarked
package io.kith.protocol.reciprocity;

import org.jspecify.annotations.NullMarked;
