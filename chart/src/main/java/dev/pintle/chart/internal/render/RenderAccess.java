package dev.pintle.chart.internal.render;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.StoredChart;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.DecryptableValues;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code release} module reads from a {@code RenderRequest}, a {@code Rendering} and a {@code Values} beyond
 * their public API. Those extend the classes here, which give them no member that a program can see.
 */
public final class RenderAccess {
    /** The base of {@code RenderRequest}. */
    public abstract static class Request {
        private final boolean hasPostRenderer;

        protected Request(boolean hasPostRenderer) {
            this.hasPostRenderer = hasPostRenderer;
        }
    }

    /** The base of {@code RenderRequest.Builder}. */
    public abstract static class RequestBuilder {
        private Consumer<Map<String, ?>> secretListener = found -> {};

        protected RequestBuilder() {}
    }

    /** The base of {@code Rendering}. */
    public abstract static class Result {
        private final ComposedChart chart;

        protected Result(ComposedChart chart) {
            this.chart = chart;
        }
    }

    /** The base of {@code Values}. */
    public abstract static class UserValues {
        private final DecryptableValues content;

        protected UserValues(DecryptableValues content) {
            this.content = content;
        }
    }

    private RenderAccess() {}

    /**
     * The plain text of each scalar that SOPS had encrypted, as Java text. A number or a boolean is there both as SOPS
     * spells it and as a template prints it. Files that are still encrypted are decrypted now, and if that fails there is
     * no plain text.
     */
    public static Set<String> decryptedTexts(UserValues values) {
        try {
            return Budget.run(() -> values.content.decrypted().decryptedTexts());
        } catch (Failure e) {
            return values.content.asWritten().decryptedTexts();
        }
    }

    /** The listener hears each Secret that {@code lookup} finds, whoever has set the lookup. */
    public static void onSecretFound(RequestBuilder request, Consumer<Map<String, ?>> listener) {
        request.secretListener = listener;
    }

    public static Consumer<Map<String, ?>> secretListenerOf(RequestBuilder request) {
        return request.secretListener;
    }

    /** Whether something may change the objects after the templates have written them. */
    public static boolean hasPostRenderer(Request request) {
        return request.hasPostRenderer;
    }

    /** The {@code chart} field of Helm's release record, with its file times in the given zone. */
    public static Map<String, @Nullable Object> storedChart(Result rendering, ZoneId zone) {
        return Budget.run(() -> JavaValues.toMap(new StoredChart(zone).of(rendering.chart)));
    }
}
