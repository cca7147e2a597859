/** Works out which values a chart's templates could read, with every branch taken and every subchart on. */
@NullMarked
package dev.pintle.chart.internal.valueusage;

import org.jspecify.annotations.NullMarked;
