package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.render.RenderAccess;

/** The base of {@code Rendering}, which holds its {@link RenderingAccess}. JDK 17's Javadoc fails on a base class inside a record. */
public abstract class TraceableRendering extends RenderAccess.Result {
    final RenderingAccess access;

    protected TraceableRendering(ComposedChart chart, RenderingAccess access) {
        super(chart);
        this.access = access;
    }
}
