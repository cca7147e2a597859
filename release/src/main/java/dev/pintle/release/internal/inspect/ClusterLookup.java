package dev.pintle.release.internal.inspect;

import dev.pintle.chart.Lookup;
import dev.pintle.chart.PintleException;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers the {@code lookup} function of templates. */
public record ClusterLookup(ApiClient api, Discovery discovery) implements Lookup {
    /** Carries the kind of a refusal to the {@code ChartException} that the render ends in. */
    private static final class Refusal extends PintleException {
        private final Kind kind;

        Refusal(OperationFailure failure) {
            super(failure.getMessage(), failure);
            this.kind = Kind.valueOf(failure.failureKind().name());
        }

        @Override
        public Kind kind() {
            return kind;
        }
    }

    @Override
    public Map<String, ?> find(String apiVersion, String kind, String namespace, String name) {
        try {
            return type(apiVersion, kind)
                    .flatMap(type -> ApiClient.unlessMissing(() -> name.isEmpty()
                            ? list(type, namespace)
                            : api.get(type.collection(namespace).child(name))))
                    .orElse(JsonValue.EMPTY)
                    .fields();
        } catch (OperationFailure e) {
            // As a template error, it gets the position of the call.
            throw new GoError(GoString.of(e.getMessage()), new Refusal(e));
        }
    }

    /** An unknown kind is nothing found, but an unknown group is an error. */
    private Optional<ResourceType> type(String apiVersion, String kind) {
        if (!discovery.apiVersions().contains(apiVersion)) {
            throw new OperationFailure("unable to get apiresource from unstructured: "
                    + (apiVersion.contains("/") ? "" : "/") + apiVersion + ", Kind=" + kind + ": "
                    + (discovery.isUnavailable(apiVersion)
                            ? "the server is currently unable to handle the request"
                            : "the server could not find the requested resource"));
        }
        return discovery.type(apiVersion, kind);
    }

    private JsonValue list(ResourceType type, String namespace) {
        List<Object> items = new ArrayList<>();
        JsonValue list = api.list(
                type.collection(namespace),
                item -> items.add(item.with("apiVersion", type.apiVersion())
                        .with("kind", type.kind())
                        .fields()));
        return list.with("items", items);
    }
}
