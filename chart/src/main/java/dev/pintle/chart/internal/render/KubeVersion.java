package dev.pintle.chart.internal.render;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Kind;
import dev.pintle.gotemplate.internal.value.Struct;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code .Capabilities.KubeVersion}.
 *
 * @param normalized without a vendor's suffix such as {@code -gke.1}; empty for a version that a cluster reported
 */
public record KubeVersion(String version, String normalized, String major, String minor) implements Struct {
    public static final KubeVersion DEFAULT = new KubeVersion("v1.36.0", "v1.36.0", "1", "36");

    static final GoType TYPE = GoType.of("common.KubeVersion", Kind.STRUCT);

    public static KubeVersion parse(String text) {
        Matcher start = Pattern.compile("\\s*+v?(\\d++(?:\\.\\d++)*+).*+").matcher(text);
        List<String> parts = start.matches() ? GoString.split(start.group(1), ".") : List.of();
        List<String> numbers = parts.stream()
                .map(part -> Numbers.parseUnsigned(part, 10))
                .filter(Objects::nonNull)
                .map(Long::toUnsignedString)
                .toList();
        if (parts.size() < 2 || numbers.size() < parts.size() || !numbers.get(0).equals(parts.get(0))) {
            throw new Failure(
                    "invalid kube version '" + text + "': could not parse " + Quoting.quote(text) + " as version");
        }
        return new KubeVersion(
                text.startsWith("v") ? text : "v" + text,
                "v" + String.join(".", numbers),
                numbers.get(0),
                numbers.get(1));
    }

    @Override
    public GoType type() {
        return TYPE;
    }

    @Override
    public List<Field> fields() {
        return List.of(
                new Field("Version", version),
                new Field("normalizedVersion", normalized),
                new Field("Major", major),
                new Field("Minor", minor));
    }

    @Override
    public String printed() {
        return normalized.isEmpty() ? version : normalized;
    }
}
