/** How the steps from load to render report trouble. Messages here are Go strings. */
@NullMarked
package dev.pintle.chart.internal.report;

import org.jspecify.annotations.NullMarked;
