/** Any tree of orders: where its nodes go, how they are drawn, and the stepper's place in it. */
@NullMarked
package dev.heddle.visualizer.tree;

import org.jspecify.annotations.NullMarked;
