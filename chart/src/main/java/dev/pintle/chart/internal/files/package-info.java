/** Writes files so that a failure or a kill leaves them whole. */
@NullMarked
package dev.pintle.chart.internal.files;

import org.jspecify.annotations.NullMarked;
