/** Says why a template failed to parse or run, and what to write instead. */
@NullMarked
package dev.pintle.chart.internal.hint;

import org.jspecify.annotations.NullMarked;
