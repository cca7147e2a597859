package dev.pintle.chart.internal.render;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.StoredChart;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code release} module reads from a {@code RenderRequest} and a {@code Rendering} beyond their public API.
 * Those two extend the classes here, which give them no member that a program can see.
 */
public final class RenderAccess {
    /** The base of {@code RenderRequest}. */
    public abstract static class Request {
        private final boolean hasPostRenderer;

        protected Request(boolean hasPostRenderer) {
            this.hasPostRenderer = hasPostRenderer;
        }
    }

    /** The base of {@code Rendering}. */
    public abstract static class Result {
        private final ComposedChart chart;

        protected Result(ComposedChart chart) {
            this.chart = chart;
        }
    }

    private RenderAccess() {}

    /** Whether something may change the objects after the templates have written them. */
    public static boolean hasPostRenderer(Request request) {
        return request.hasPostRenderer;
    }

    /** The {@code chart} field of Helm's release record, with its file times in the given zone. */
    public static Map<String, @Nullable Object> storedChart(Result rendering, ZoneId zone) {
        return Budget.run(() -> JavaValues.toMap(new StoredChart(zone).of(rendering.chart)));
    }
}
