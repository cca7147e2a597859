package dev.pintle.chart.internal.values;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The syntax of {@code --set} and its relatives: assignments with commas between them. Throws {@link GoError}. */
public final class SetFlagParser {
    private static final int MAX_DOTS = 30;
    private static final int END = -1;

    private enum Syntax {
        /** A value ends at a comma, and braces make a list. */
        PLAIN,
        JSON,
        /** One assignment, with no escapes. */
        LITERAL
    }

    private final String text;
    private final Syntax syntax;
    private final Function<String, @Nullable Object> meaning;
    private int position;

    /** The character at which the last {@link #readUntil} stopped. */
    private int stop;

    private SetFlagParser(String text, Syntax syntax, Function<String, @Nullable Object> meaning) {
        this.text = GoString.toValid(text);
        this.syntax = syntax;
        this.meaning = meaning;
    }

    /** {@code --set}: booleans, null and integers are recognised. */
    public static void applyTyped(String text, UserValuesMerger values) {
        apply("--set", text, values, SetFlagParser::typed);
    }

    /** {@code --set-string} and {@code --set-file}, in which the caller says what each value stands for. */
    public static void apply(
            String flag, String text, UserValuesMerger values, Function<String, @Nullable Object> meaning) {
        new SetFlagParser(text, Syntax.PLAIN, meaning).applyTo(values, flag);
    }

    public static void applyLiteral(String text, UserValuesMerger values) {
        new SetFlagParser(text, Syntax.LITERAL, value -> value).applyTo(values, "--set-literal");
    }

    /** Either {@code key=json} pairs, or one object to merge. */
    public static void applyJson(String text, UserValuesMerger values) {
        String trimmed = GoString.trimSpace(text);
        if (trimmed.startsWith("{")) {
            values.addMap("--set-json", (Dict) requireNonNull(JsonReader.read(trimmed)));
        } else {
            new SetFlagParser(text, Syntax.JSON, value -> value).applyTo(values, "--set-json");
        }
    }

    private static @Nullable Object typed(String value) {
        Long integer = value.startsWith("0") && value.length() > 1 ? null : Numbers.parseInt(value, 10);
        return switch (GoString.lower(value)) {
            case "true" -> true;
            case "false" -> false;
            case "null" -> null;
            default -> integer == null ? value : Int.int64(integer);
        };
    }

    private void applyTo(UserValuesMerger values, String flag) {
        while (position < text.length()) {
            values.assign(flag, assignment());
        }
    }

    private SetAssignment assignment() {
        List<SetAssignment.Step> path = new ArrayList<>();
        int dots = 0;
        do {
            String key = readUntil(syntax == Syntax.LITERAL ? "=[." : "=[.,");
            if (stop == ',' || (stop == END && !key.isEmpty())) {
                throw new GoError(
                        "key " + Quoting.quote(key) + " has no value" + (stop == ',' ? " (cannot end with ,)" : ""));
            } else if (stop == '.' && ++dots > MAX_DOTS) {
                throw new GoError(
                        "value name nested level is greater than maximum supported nested level of " + MAX_DOTS);
            }
            path.add(new SetAssignment.Key(key));
            while (stop == '[') {
                index(path);
            }
            Budget.checkNesting(path.size());
        } while (stop == '.');
        if (stop == END) {
            return new SetAssignment(path, null, true);
        }
        boolean cutShort = syntax == Syntax.PLAIN && position == text.length();
        return new SetAssignment(
                path,
                new Dict.Entry(cutShort ? "" : value(), null),
                cutShort && path.get(path.size() - 1) instanceof SetAssignment.Key);
    }

    private void index(List<SetAssignment.Step> path) {
        String digits = readUntil("]");
        Long index = Numbers.parseInt(digits, 10);
        if (stop == END) {
            // Helm takes a missing ] for the end of the text, and drops what stands before it.
            path.add(new SetAssignment.Unfinished());
            return;
        } else if (index == null) {
            throw new GoError("error parsing index: " + Quoting.quote(digits) + " is not a number");
        }
        path.add(new SetAssignment.Index(index));
        String extra = readUntil("[.=");
        if (!extra.isEmpty()) {
            throw new GoError("unexpected data at end of array index: " + Quoting.quote(extra));
        }
    }

    private @Nullable Object value() {
        return switch (syntax) {
            case LITERAL -> readUntil("");
            case JSON -> json();
            case PLAIN -> accept('{') ? list() : meaning.apply(readUntil(","));
        };
    }

    private Slice list() {
        List<@Nullable Object> items = new ArrayList<>();
        do {
            String item = readUntil(",}");
            if (stop == END) {
                throw new GoError("list must terminate with '}'");
            }
            items.add(meaning.apply(item));
        } while (stop == ',');
        accept(',');
        return Slice.of(items);
    }

    private @Nullable Object json() {
        if (skipToNextAssignment()) {
            return null;
        }
        JsonReader.Prefix json = JsonReader.readPrefix(text, position);
        position = json.end();
        skipToNextAssignment();
        return json.value();
    }

    /** Skips white space, and tells whether a comma or the end came next. */
    private boolean skipToNextAssignment() {
        while (position < text.length() && Runes.isSpace(GoString.runeAt(text, position))) {
            position += GoString.widthAt(text, position);
        }
        return position == text.length() || accept(',');
    }

    private boolean accept(char expected) {
        boolean found = position < text.length() && text.charAt(position) == expected;
        position += found ? 1 : 0;
        return found;
    }

    private String readUntil(String stops) {
        StringBuilder out = new StringBuilder();
        stop = END;
        while (stop == END && position < text.length()) {
            char b = text.charAt(position++);
            if (stops.indexOf(b) >= 0) {
                stop = b;
            } else if (b != '\\' || syntax == Syntax.LITERAL) {
                out.append(b);
            } else if (position < text.length()) {
                out.append(text.charAt(position++));
            }
        }
        return out.toString();
    }
}
