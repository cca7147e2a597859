/** Writes charts: as archives, as folders, and as the text that {@code show} prints. */
@NullMarked
package dev.pintle.chart.internal.pack;

import org.jspecify.annotations.NullMarked;
