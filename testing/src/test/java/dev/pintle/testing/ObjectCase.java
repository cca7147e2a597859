package dev.pintle.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/**
 * A line of {@code objects.txt}.
 *
 * @param expected the one message, or ""
 */
record ObjectCase(String collection, String yaml, String expected) {
    static final String WIDGET_CRD = resource("widget-crd.yaml");

    static List<ObjectCase> all() {
        return resource("objects.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(ObjectCase::parse)
                .toList();
    }

    private static ObjectCase parse(String line) {
        String[] sides = line.split(" => ", -1);
        String expected = sides.length > 1 ? sides[1] : "";
        String shape = line.substring(0, line.indexOf(' '));
        String part = sides[0].substring(shape.length());
        String named = "metadata: {name: a}, ";
        String template = "template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}";
        return switch (shape) {
            case "metadata" -> of("v1", "ConfigMap", "metadata: {" + part + "}", expected);
            case "container" -> of("v1", "Pod", named + "spec: {containers: [{name: a," + part + "}]}", expected);
            case "Deployment" -> of("apps/v1", shape, named + "spec: {" + template + "," + part + "}", expected);
            case "RoleBinding" -> of("rbac.authorization.k8s.io/v1", shape, named + part, expected);
            case "Widget" -> of("example.com/v1", shape, named + part, expected);
            default -> of("v1", shape, named + part, expected);
        };
    }

    private static ObjectCase of(String apiVersion, String kind, String fields, String expected) {
        return new ObjectCase(
                (apiVersion.equals("v1") ? "/api/" : "/apis/") + apiVersion + "/namespaces/default/"
                        + kind.toLowerCase(Locale.ROOT) + "s",
                "{apiVersion: " + apiVersion + ", kind: " + kind + ", " + fields + "}\n",
                expected);
    }

    boolean isWarning() {
        return expected.startsWith("warning: ");
    }

    static String resource(String name) {
        try (InputStream in = requireNonNull(ObjectCase.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
