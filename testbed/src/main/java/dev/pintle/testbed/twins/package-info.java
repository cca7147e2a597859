/** Gives Helm and Pintle the same steps on a real cluster, and compares what they print and leave behind. */
@NullMarked
package dev.pintle.testbed.twins;

import org.jspecify.annotations.NullMarked;
