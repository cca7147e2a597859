/** {@code values.schema.json}. Only {@code ValuesSchema} loads for a chart whose schema is never used. */
@NullMarked
package dev.pintle.chart.internal.schema;

import org.jspecify.annotations.NullMarked;
