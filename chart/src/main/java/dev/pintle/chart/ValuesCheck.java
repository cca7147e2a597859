package dev.pintle.chart;

/** What becomes of a key that the chart does not use, a duplicate key, and a scalar that reaches the output changed. */
public enum ValuesCheck {
    /** They are not looked for. */
    OFF,
    /** Each is a {@link Warning}. Without a listener for those, they are not looked for. */
    WARN,
    /** They are an error. Values that could not be checked get a {@link Warning.Kind#UNCHECKED_VALUES} warning. */
    STRICT
}
