package dev.pintle.testing.internal.check;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.sprig.BaseCodecs;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.testing.internal.check.PathCheck.Rule;
import dev.pintle.testing.internal.check.PathCheck.Unsuitable;
import dev.pintle.testing.internal.check.PathCheck.Verdict;
import dev.pintle.testing.internal.yaml.YamlValues;
import java.util.Collections;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the assertions ask of single values. */
final class ValueRules {
    private static final Pattern SPACES_AT_LINE_END = Pattern.compile("(?<! ) ++\r?\n");

    private ValueRules() {}

    /** Strings, at any depth, may also equal what they are without their first line breaks and the spaces at the ends of their lines. */
    static Rule equalTo(@Nullable Object expected) {
        return found -> {
            Object actual = YamlValues.areEqual(found, expected)
                    ? found
                    : YamlValues.withScalars(found, scalar -> scalar instanceof String text ? tidied(text) : scalar);
            return new Verdict(
                    YamlValues.areEqual(actual, expected),
                    "to equal",
                    () -> YamlValues.text(expected),
                    actual,
                    Optional.ofNullable(expected));
        };
    }

    static String tidied(String text) {
        return SPACES_AT_LINE_END
                .matcher(GoString.trimStart(text, c -> c == '\n'))
                .replaceAll("\n");
    }

    static Rule matching(String pattern) {
        return actual -> {
            if (pattern.isEmpty()) {
                throw new Unsuitable("expected field 'pattern' to be filled");
            }
            return new Verdict(
                    Regexp.compile(pattern).isFoundIn(as(String.class, "a string", actual)),
                    "to match",
                    () -> pattern,
                    actual);
        };
    }

    static Rule onTidiedText(Rule rule) {
        return actual -> rule.judge(tidied(as(String.class, "a string", actual)));
    }

    static Rule onDecodedText(Rule rule) {
        return actual -> {
            try {
                return rule.judge(actual instanceof String text ? BaseCodecs.decode64(text) : actual);
            } catch (GoError e) {
                throw new Unsuitable("unable to decode base64: " + e.getMessage());
            }
        };
    }

    /** With {@code comparesOnlyGivenKeys}, an item that is a map may have more keys than the content. */
    static Rule containing(@Nullable Object content, OptionalLong count, boolean comparesOnlyGivenKeys) {
        return actual -> {
            long found = as(Slice.class, "an array", actual).items().stream()
                    .filter(item -> (comparesOnlyGivenKeys && item instanceof Dict map && content instanceof Dict part)
                            ? includes(map, part)
                            : YamlValues.areEqual(item, content))
                    .count();
            return new Verdict(
                    count.isEmpty() ? found > 0 : found == count.getAsLong(),
                    count.isEmpty()
                            ? "to contain"
                            : "to contain, with count " + count.getAsLong() + " (found " + found + ")",
                    () -> YamlValues.text(Slice.of(Collections.singletonList(content))),
                    actual);
        };
    }

    static Rule including(@Nullable Object content) {
        return actual -> {
            if (!(content instanceof Dict part)) {
                throw new Unsuitable("expected field 'content' to be a map");
            }
            return new Verdict(
                    includes(as(Dict.class, "an object", actual), part),
                    "to contain",
                    () -> YamlValues.text(part),
                    actual);
        };
    }

    /** One level deep. A null stands for a missing key too. */
    private static boolean includes(Dict map, Dict part) {
        return part.keys().stream().allMatch(key -> YamlValues.areEqual(map.get(key), part.get(key)));
    }

    static Rule existing() {
        return actual -> new Verdict(true, "to exist", () -> "", actual);
    }

    static Rule empty() {
        return actual -> new Verdict(!GoValues.isTrue(actual), "to be null or empty", () -> "", actual);
    }

    static Rule ofType(String type) {
        return actual -> {
            String own = GoValues.typeOf(actual).toString();
            return new Verdict(own.equals(type), "to be of type", () -> type, own);
        };
    }

    /** The sign is 1 for "greater or equal", and -1 for "less or equal". Strings compare as text. */
    static Rule ordered(int sign, @Nullable Object bound) {
        return actual -> {
            int order;
            if (actual instanceof String a && bound instanceof String b) {
                order = a.compareTo(b);
            } else if (actual instanceof Int a && bound instanceof Int b) {
                order = Long.compare(a.value(), b.value());
            } else if (actual instanceof Double a && bound instanceof Double b) {
                order = Double.compare(a, b);
            } else {
                throw new Unsuitable("actual '" + GoValues.typeOf(actual) + "' and expected '" + GoValues.typeOf(bound)
                        + "' types do not match, or have no order");
            }
            return new Verdict(
                    sign * Integer.signum(order) >= 0,
                    "to be " + (sign > 0 ? "greater" : "less") + " than or equal to",
                    () -> YamlValues.text(bound),
                    actual);
        };
    }

    /** What is not a list has the length 0. */
    static Rule ofLength(long count) {
        return actual -> {
            int length = actual instanceof Slice list ? list.size() : 0;
            return new Verdict(length == count, "to match count", () -> String.valueOf(count), Int.of(length));
        };
    }

    private static <T> T as(Class<T> type, String name, @Nullable Object actual) {
        if (!type.isInstance(actual)) {
            throw new Unsuitable("expect the value to be " + name);
        }
        return type.cast(requireNonNull(actual));
    }
}
