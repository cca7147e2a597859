package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.JsonValues;
import dev.pintle.support.internal.json.JsonValue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The addresses and node ports of a Service, which the server hands out, and which one Service at a time can hold. */
final class ServiceAddresses {
    private static final List<String> OF_SERVICE = List.of("clusterIP", "clusterIPs", "healthCheckNodePort");

    private ServiceAddresses() {}

    /** The result of a dry run without those that it has made up, since the real write gets others. */
    static JsonValue withoutMadeUp(ObjectChange change, JsonValue result) {
        Set<Object> real = in(change.live());
        real.addAll(in(change.target().body()));
        return without(change, result, value -> !real.contains(value));
    }

    /** The target without those that the live Service holds, so that a dry run can create it beside that one. */
    static KubeObject withoutHeld(ObjectChange change) {
        Set<Object> held = in(change.live());
        held.removeAll(List.of("None", List.of("None")));
        return change.target().withBody(without(change, change.target().body(), held::contains));
    }

    private static Set<Object> in(JsonValue service) {
        return Stream.concat(
                        OF_SERVICE.stream().map(field -> service.at("spec", field)),
                        service.items("spec", "ports").stream().map(port -> port.at("nodePort")))
                .flatMap(value -> Stream.<Object>ofNullable(value.value()))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static JsonValue without(ObjectChange change, JsonValue service, Predicate<@Nullable Object> goes) {
        if (!change.target().type().isService()) {
            return service;
        }
        JsonValue spec = service.at("spec");
        for (String field : OF_SERVICE) {
            spec = goes.test(spec.at(field).value()) ? spec.without(field) : spec;
        }
        List<JsonValue> ports = spec.items("ports").stream()
                .map(port -> goes.test(port.at("nodePort").value()) ? port.without("nodePort") : port)
                .toList();
        return service.with("spec", ports.isEmpty() ? spec : spec.with("ports", JsonValues.listOf(ports)));
    }
}
