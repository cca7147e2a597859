/** From a folder or archive to an immutable chart. Names and contents are Go strings. */
@NullMarked
package dev.pintle.chart.internal.load;

import org.jspecify.annotations.NullMarked;
