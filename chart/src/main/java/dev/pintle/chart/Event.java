package dev.pintle.chart;

/**
 * Something that happened while Pintle worked: a {@link Warning} about a chart, or an event of a release or of a
 * repository. Tell them apart with {@code instanceof}. Later versions add more kinds, so ignore those you don't know.
 */
public interface Event {}
