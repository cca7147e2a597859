package dev.pintle.chart.internal.jsonpath;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Text with paths in braces, such as <code>{range .ports[*]}{.name} {end}</code>. */
public final class JsonPath {
    private static final Pattern PIECE =
            Pattern.compile("\\G(?:[^{]++|\\{(?<action>(?:" + PathParser.QUOTED + "|[^}])*+)})");

    /** Prints what the step finds or, with a body, runs that on each of them. */
    private record Piece(PathStep step, @Nullable List<Piece> body) {}

    private final List<Piece> pieces = new ArrayList<>();

    /** Throws {@link GoError} if it is malformed. */
    public JsonPath(String template) {
        Deque<List<Piece>> open = new ArrayDeque<>(List.of(pieces));
        int end = 0;
        for (Matcher piece = PIECE.matcher(template); piece.find(); end = piece.end()) {
            String action = piece.group("action");
            List<Piece> current = open.element();
            if (action == null) {
                current.add(new Piece(PathStep.constant(piece.group()), null));
            } else if (action.strip().equals("end") && open.size() > 1) {
                open.pop();
            } else if (action.matches("\\s*range\\b.*")) {
                open.push(new ArrayList<>());
                current.add(new Piece(PathParser.parse(action.replaceFirst("range", "")), open.element()));
            } else {
                current.add(new Piece(PathParser.parse(action), null));
            }
        }
        if (end < template.length()) {
            throw new GoError("unclosed action");
        }
    }

    /** Empty if the values lack something that a path names. */
    public Optional<String> print(Dict values) {
        try {
            StringBuilder out = new StringBuilder();
            print(pieces, values, out);
            return Optional.of(out.toString());
        } catch (PathStep.NoMatch e) {
            return Optional.empty();
        }
    }

    private static void print(List<Piece> pieces, @Nullable Object current, StringBuilder out) {
        for (Piece piece : pieces) {
            List<@Nullable Object> found = piece.step().from(Collections.singletonList(current));
            List<Piece> body = piece.body();
            if (body == null) {
                out.append(found.stream().map(JsonPath::text).collect(Collectors.joining(" ")));
                Budget.checkBytes(out.length());
            } else {
                found.forEach(each -> print(body, each, out));
            }
        }
    }

    private static String text(@Nullable Object value) {
        return value == null || value instanceof Dict || value instanceof Slice
                ? JsonWriter.compact(value)
                : Fmt.value(value);
    }
}
