package dev.pintle.chart.internal.jsonpath;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what stands between a pair of braces. */
final class PathParser {
    static final String QUOTED = "\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'";

    private static final Pattern TOKEN =
            Pattern.compile("\\G(?:[\\s$@]|(?<recursive>\\.\\.(?=[^.]))|(?<=\\.\\.)(?<afterDots>\\w[^\\s.,\\[\\]$@]*+)"
                    + "|\\.(?<field>(?:\\\\.|[^\\s.,\\[\\]$@])*+)|\\[\\?\\((?<filter>(?:" + QUOTED
                    + "|[^)])*+)\\)]|\\[(?<index>[^\\]]*+)]"
                    + "|(?<text>" + QUOTED + ")|(?<word>[-+\\w][\\w.]*+))");
    private static final Pattern SLICE = Pattern.compile("(-?\\d{1,9})?(:(-?\\d{1,9})?(?::(-?\\d{1,9})?)?)?");
    private static final Pattern COMPARISON = Pattern.compile("([^!<>=]+)([!<>=]+)(.+)");

    private PathParser() {}

    static PathStep parse(String path) {
        PathStep step = values -> values;
        Matcher token = TOKEN.matcher(path).useTransparentBounds(true);
        int end = 0;
        for (; token.find(); end = token.end()) {
            step = step.then(step(token));
        }
        if (end < path.length()) {
            throw new GoError(
                    path.charAt(end) == '['
                            ? "unterminated array"
                            : "unrecognized character in action: " + path.substring(end));
        }
        return step;
    }

    private static PathStep step(Matcher token) {
        String field = token.group(token.group("afterDots") == null ? "field" : "afterDots");
        if (field != null) {
            return field.equals("*") ? PathStep.children() : PathStep.field(field.replace("\\", ""));
        } else if (token.group("recursive") != null) {
            return PathStep.descendants();
        } else if (token.group("filter") != null) {
            return PathStep.filter(condition(token.group("filter")));
        } else if (token.group("index") != null) {
            List<PathStep> union = GoString.split(token.group("index"), ",").stream()
                    .map(part -> index(part.strip()))
                    .toList();
            return values ->
                    union.stream().flatMap(part -> part.from(values).stream()).toList();
        } else if (token.group("text") != null) {
            String inside = token.group().substring(1, token.group().length() - 1);
            return PathStep.constant(requireNonNullElse(Quoting.unquote('"' + inside + '"'), inside));
        }
        return token.group("word") == null ? values -> values : word(token.group());
    }

    private static PathStep word(String word) {
        if (word.matches("true|false")) {
            return PathStep.constant(Boolean.valueOf(word));
        } else if (word.matches("[-+]?\\d{1,18}")) {
            return PathStep.constant(Int.of(Long.parseLong(word)));
        } else if (word.matches("[-+]?\\d+\\.\\d*")) {
            return PathStep.constant(Double.valueOf(word));
        }
        return values -> {
            throw new PathStep.NoMatch();
        };
    }

    private static PathStep index(String index) {
        Matcher slice = SLICE.matcher(index.equals("*") ? ":" : index);
        if (index.matches("'.*'")) {
            return parse("." + index.substring(1, index.length() - 1));
        } else if (!slice.matches()) {
            throw new GoError("invalid array index " + index);
        }
        int from = Integer.parseInt(requireNonNullElse(slice.group(1), "0"));
        String to = slice.group(2) != null || from == -1 ? slice.group(3) : String.valueOf(from + 1);
        return PathStep.slice(
                from,
                to == null ? null : Integer.valueOf(to),
                Integer.parseInt(requireNonNullElse(slice.group(4), "1")));
    }

    private static Predicate<@Nullable Object> condition(String text) {
        Matcher parts = COMPARISON.matcher(text);
        if (!parts.matches()) {
            PathStep path = parse(text);
            return item -> exists(path, item);
        }
        PathStep left = parse(parts.group(1));
        PathStep right = parse(parts.group(3));
        String operator = parts.group(2);
        return item -> holds(only(left, item), operator, only(right, item));
    }

    private static boolean exists(PathStep path, @Nullable Object item) {
        try {
            return !path.from(Collections.singletonList(item)).isEmpty();
        } catch (PathStep.NoMatch e) {
            return false;
        }
    }

    private static Object only(PathStep path, @Nullable Object item) {
        List<@Nullable Object> found = path.from(Collections.singletonList(item));
        Object value = found.size() == 1 ? found.get(0) : null;
        if (value == null) {
            throw new PathStep.NoMatch();
        }
        return value;
    }

    /** As in templates, a number from a file cannot be compared with an integer. */
    private static boolean holds(Object left, String operator, Object right) {
        int order;
        if (left instanceof String a && right instanceof String b) {
            order = a.compareTo(b);
        } else if (left instanceof Double a && right instanceof Double b) {
            order = a.compareTo(b);
        } else if (left instanceof Boolean a && right instanceof Boolean b) {
            order = a.compareTo(b);
        } else {
            throw new PathStep.NoMatch();
        }
        return switch (operator) {
            case "==" -> order == 0;
            case "!=" -> order != 0;
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            case ">=" -> order >= 0;
            default -> throw new PathStep.NoMatch();
        };
    }
}
