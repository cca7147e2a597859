/**
 * Loads Helm charts and renders them, with no cluster and no network. Start at {@link dev.pintle.chart.Chart}. Packages
 * named {@code internal} may change in any release.
 */
@NullMarked
package dev.pintle.chart;

import org.jspecify.annotations.NullMarked;
