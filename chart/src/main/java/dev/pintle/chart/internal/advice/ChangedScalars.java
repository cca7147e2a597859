package dev.pintle.chart.internal.advice;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.SecretMasking;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.yaml.YamlPitfalls.Respelt;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.sprig.BaseCodecs;
import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the numbers and booleans that reach the output in another spelling. A trial render with a marker in the place
 * of each shows where they are printed, and the real output shows how.
 */
final class ChangedScalars {
    /** Each costs a search of the output, and nobody reads more warnings. */
    private static final int MAX_SUSPECTS = 500;

    /** If a template cannot take a marker, so many scalars are tried one by one. */
    private static final int MAX_TRIALS = 8;

    /** How much of the text before a marker finds its place in the real output. */
    private static final int CONTEXT = 40;

    private static final Pattern MARKER = Pattern.compile("pintlemark(\\d{8})|cGludGxlbWFy[\\w+/]{12}");

    private final Dict user;
    private final DeclaredKeys declared;
    private final Map<String, String> output;
    private final Function<Dict, Map<String, String>> renderer;

    ChangedScalars(
            Dict user,
            DeclaredKeys declared,
            Map<String, String> output,
            Function<Dict, Map<String, String>> renderer) {
        this.user = user;
        this.declared = declared;
        this.output = output;
        this.renderer = renderer;
    }

    /** Ends with the scalars that could not be tried, if there are any. */
    List<Advice> among(List<Respelt> scalars) {
        List<Respelt> suspects = scalars.stream()
                .filter(scalar -> isInEffect(scalar) && !isMeantAsRead(scalar))
                .toList();
        List<Respelt> first = suspects.stream().limit(MAX_SUSPECTS).toList();
        Optional<List<Advice>> together = first.isEmpty() ? Optional.of(List.of()) : trial(first);
        List<Advice> found = new ArrayList<>(together.orElse(List.of()));
        List<ValuePath> untried = new ArrayList<>();
        for (int i = together.isPresent() ? first.size() : 0; i < suspects.size(); i++) {
            Respelt scalar = suspects.get(i);
            Optional<List<Advice>> alone =
                    suspects.size() > 1 && i < MAX_TRIALS ? trial(List.of(scalar)) : Optional.empty();
            alone.ifPresentOrElse(found::addAll, () -> untried.add(new ValuePath(scalar.path())));
        }
        if (!untried.isEmpty()) {
            String reason = together.isPresent()
                    ? "only the first " + MAX_SUSPECTS + " are tried"
                    : "the chart does not render with text in their place";
            found.add(Advice.unchecked("changed scalars", untried, reason));
        }
        return found;
    }

    private boolean isInEffect(Respelt scalar) {
        Dict.Entry entry = new ValuePath(scalar.path()).in(user);
        return entry != null
                && scalar.key().equals(entry.origin())
                && scalar.value().equals(entry.value());
    }

    /** {@code yes} for a switch, {@code 0.50} for a number and {@code 0644} for a file's mode are what they seem, and a copy of the default is the chart's affair. */
    private boolean isMeantAsRead(Respelt scalar) {
        ValuePath path = new ValuePath(scalar.path());
        Dict.Entry entry = declared.defaultAt(path);
        Object fallback = entry == null ? null : entry.value();
        String key = GoString.lower(path.name());
        if (scalar.value().equals(fallback)) {
            return true;
        } else if (scalar.value() instanceof Boolean) {
            return fallback instanceof Boolean || (fallback == null && key.startsWith("enable"));
        } else if (scalar.written().matches("0o?[0-7]+")) {
            return key.endsWith("mode");
        }
        boolean isAmount = key.equals("cpu") || (fallback instanceof Double && !key.matches(".*(version|tag)"));
        return isAmount && !Fmt.value(scalar.value()).contains("e+");
    }

    /** Empty if the chart cannot render with the markers. */
    private Optional<List<Advice>> trial(List<Respelt> scalars) {
        Dict marked = GoValues.deepCopyOf(user);
        for (int i = 0; i < scalars.size(); i++) {
            replace(
                    marked,
                    new ValuePath(scalars.get(i).path()),
                    "pintlemark" + String.valueOf(100_000_000 + i).substring(1));
        }
        Map<Respelt, Advice> found = new LinkedHashMap<>();
        try {
            renderer.apply(marked)
                    .forEach((file, text) -> compare(text, output.getOrDefault(file, ""), scalars, found));
        } catch (Failure | LimitExceeded e) {
            return Optional.empty();
        }
        return Optional.of(List.copyOf(found.values()));
    }

    private static void replace(Dict root, ValuePath path, Object value) {
        Object holder = requireNonNull(path.parent().in(root)).value();
        if (holder instanceof Slice list && path.steps().get(path.size() - 1) instanceof Integer index) {
            List<@Nullable Object> items = new ArrayList<>(list.items());
            items.set(index, value);
            replace(root, path.parent(), Slice.of(items));
        } else if (holder instanceof Dict map) {
            map.put(path.name(), value);
        }
    }

    private static void compare(String trial, String real, List<Respelt> scalars, Map<Respelt, Advice> found) {
        String marked = withoutQuotes(trial);
        String unmarked = withoutQuotes(real);
        boolean hasSecret =
                SecretMasking.SECRET_KIND.matcher(CheckedText.of(real)).find();
        int previousEnd = 0;
        for (Matcher marker = MARKER.matcher(CheckedText.of(marked)); marker.find(); previousEnd = marker.end()) {
            boolean isEncoded = marker.group(1) == null;
            String digits =
                    (isEncoded ? BaseCodecs.decode64(marker.group()) : marker.group()).replace("pintlemark", "");
            int index = digits.matches("\\d{8}") ? Integer.parseInt(digits) : scalars.size();
            if (index < scalars.size() && !found.containsKey(scalars.get(index))) {
                Respelt scalar = scalars.get(index);
                String before = marked.substring(Math.max(previousEnd, marker.start() - CONTEXT), marker.start());
                Stream.of(Fmt.value(scalar.value()), JsonWriter.compact(scalar.value()))
                        .filter(printed -> !printed.equals(scalar.written()))
                        .filter(printed -> holds(unmarked, before, isEncoded ? BaseCodecs.encode64(printed) : printed))
                        .findFirst()
                        .ifPresent(printed -> found.put(scalar, changed(scalar, printed, hasSecret || isEncoded)));
            }
        }
    }

    /** The lines before it help to tell places apart, but may hold a checksum that the markers have changed. */
    private static boolean holds(String text, String before, String word) {
        String line = before.substring(before.lastIndexOf('\n') + 1);
        String wanted = (line.replace("-", "").isBlank() ? before : line) + word;
        for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
            int end = at + wanted.length();
            if (end == text.length() || !Runes.isAsciiDigit(text.charAt(end))) {
                return true;
            }
        }
        return false;
    }

    /** A marker is text, which {@code toJson} quotes where it would not quote a number. */
    private static String withoutQuotes(String text) {
        return text.replace("\"", "").replace("'", "");
    }

    private static Advice changed(Respelt scalar, String printed, boolean isInSecret) {
        ValuePath path = new ValuePath(scalar.path());
        boolean isSecret = isInSecret
                || SecretMasking.SENSITIVE.matcher(path.toString()).find()
                || GoString.lower(path.name()).matches("(?s)key|.*pin");
        return new Advice(
                Advice.Kind.CHANGED_SCALAR,
                isSecret
                        ? path + " is read as a " + (scalar.value() instanceof Boolean ? "boolean" : "number")
                                + ", and reaches the output changed; put it in quotes"
                        : path + ": " + scalar.written() + " reaches the output as " + printed + "; put it in quotes",
                scalar.position());
    }
}
