/** kubectl's dialect of JSONPath. */
@NullMarked
package dev.pintle.chart.internal.jsonpath;

import org.jspecify.annotations.NullMarked;
