package dev.pintle.chart.internal.values;

import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;

/**
 * A user's values, and what they were made from, in order.
 *
 * @param dict shared; copy it before use
 */
public record GivenValues(Dict dict, List<ValuesSource> sources) {}
