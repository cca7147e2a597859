package dev.pintle.testing.internal.check;

import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.testing.internal.yaml.Fields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A key that names an assertion in a suite.
 *
 * @param reader makes the check from the options under that key
 */
public record AssertionType(String name, boolean isNegated, Function<Fields, Check> reader) {
    private static final List<String> OPTIONS =
            List.of(("any apiVersion content count decodeBase64 errorMessage errorPattern filterAware kind "
                            + "matchRegex name namespace notMatchRegex of path paths pattern type value")
                    .split(" ", -1));
    private static final Map<String, AssertionType> ALL = new HashMap<>();

    static {
        add(
                "equal",
                "notEqual",
                options -> atPath(options, decoded(options, ValueRules.equalTo(options.value("value")))));
        add(
                "matchRegex",
                "notMatchRegex",
                options -> atPath(options, decoded(options, ValueRules.matching(options.text("pattern")))));
        add("equalRaw", "notEqualRaw", options -> onText(ValueRules.equalTo(options.text("value"))));
        add(
                "matchRegexRaw",
                "notMatchRegexRaw",
                options -> onText(ValueRules.onTidiedText(ValueRules.matching(options.text("pattern")))));
        add(
                "contains",
                "notContains",
                options -> atPath(
                        options,
                        ValueRules.containing(
                                options.value("content"), options.longInteger("count"), options.isOn("any"))));
        add("isSubset", "isNotSubset", options -> atPath(options, ValueRules.including(options.value("content"))));
        add("exists", "notExists", options -> atPath(options, ValueRules.existing()));
        add("isNotNull", "isNull", options -> atPath(options, ValueRules.existing()));
        add("isNullOrEmpty", "isNotNullOrEmpty", options -> atPath(options, ValueRules.empty()));
        add("isEmpty", "isNotEmpty", options -> atPath(options, ValueRules.empty()));
        add("isType", "isNotType", options -> atPath(options, ValueRules.ofType(options.text("type"))));
        add(
                "greaterOrEqual",
                "notGreaterOrEqual",
                options -> atPath(options, ValueRules.ordered(1, options.value("value"))));
        add(
                "lessOrEqual",
                "notLessOrEqual",
                options -> atPath(options, ValueRules.ordered(-1, options.value("value"))));
        add("lengthEqual", "notLengthEqual", AssertionType::lengthEqual);
        add("isKind", "", options -> new PathCheck("kind", ValueRules.equalTo(options.text("of"))));
        add("isAPIVersion", "", options -> new PathCheck("apiVersion", ValueRules.equalTo(options.text("of"))));
        add(
                "hasDocuments",
                "",
                options -> DocumentChecks.count(options.longInteger("count").orElse(0), options.isOn("filterAware")));
        add("containsDocument", "", AssertionType::containsDocument);
        add(
                "matchSnapshot",
                "",
                options -> new SnapshotCheck(
                        options.text("path"),
                        false,
                        patternUnder(options, "matchRegex"),
                        patternUnder(options, "notMatchRegex")));
        add("matchSnapshotRaw", "", options -> new SnapshotCheck("", true, "", ""));
        add("failedTemplate", "", AssertionType::failedTemplate);
        // Any error fails it, whatever message it names.
        add("", "notFailedTemplate", options -> new FailedTemplate("", ""));
    }

    private static void add(String name, String opposite, Function<Fields, Check> reader) {
        ALL.put(name, new AssertionType(name, false, reader));
        ALL.put(opposite, new AssertionType(opposite, true, reader));
        ALL.remove("");
    }

    public static Optional<AssertionType> named(String name) {
        return Optional.ofNullable(ALL.get(name));
    }

    public static SortedSet<String> names() {
        return new TreeSet<>(ALL.keySet());
    }

    /** Options that contradict each other, or lack one that is needed, give a check that fails and says so. */
    public Check read(Fields options) {
        try {
            return reader.apply(options.inAnyCase(OPTIONS));
        } catch (PathCheck.Unsuitable e) {
            return (subject, isNegated) -> List.of(Mismatch.error(String.valueOf(e.getMessage())));
        }
    }

    private static Check atPath(Fields options, PathCheck.Rule rule) {
        return new PathCheck(options.text("path"), rule);
    }

    private static Check onText(PathCheck.Rule rule) {
        return new PathCheck(RenderedDocument.RAW, rule);
    }

    private static PathCheck.Rule decoded(Fields options, PathCheck.Rule rule) {
        return options.isOn("decodeBase64") ? ValueRules.onDecodedText(rule) : rule;
    }

    private static String patternUnder(Fields options, String key) {
        return options.map(key).inAnyCase(OPTIONS).text("pattern");
    }

    private static Check lengthEqual(Fields options) {
        List<String> paths = options.texts("paths");
        OptionalLong count = options.longInteger("count");
        if (options.has("path") == !paths.isEmpty()) {
            throw new PathCheck.Unsuitable("either 'path' or 'paths' must be set");
        } else if (paths.isEmpty() && count.isEmpty()) {
            throw new PathCheck.Unsuitable("'count' field must be set if 'path' is used");
        }
        return paths.isEmpty()
                ? atPath(options, ValueRules.ofLength(count.getAsLong()))
                : DocumentChecks.equalLengths(paths, count);
    }

    private static Check containsDocument(Fields options) {
        Dict identity = new Dict();
        Stream.of("apiVersion", "kind", "name", "namespace")
                .filter(key -> !options.text(key).isEmpty())
                .forEach(key -> identity.put(key, options.text(key)));
        return DocumentChecks.identity(identity, options.isOn("any"));
    }

    private static Check failedTemplate(Fields options) {
        FailedTemplate check = new FailedTemplate(options.text("errorMessage"), options.text("errorPattern"));
        if (!check.message().isEmpty() && !check.pattern().isEmpty()) {
            throw new PathCheck.Unsuitable("only one of 'errorMessage' and 'errorPattern' may be set");
        }
        return check;
    }
}
