/** From rendered files to ordered documents. Text is never re-serialised. */
@NullMarked
package dev.pintle.chart.internal.manifest;

import org.jspecify.annotations.NullMarked;
