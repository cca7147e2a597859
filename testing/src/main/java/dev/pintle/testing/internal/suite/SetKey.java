package dev.pintle.testing.internal.suite;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A key of {@code set}, such as {@code a.b[0].c}, {@code a.[dotted.key]} or {@code a.dotted\.key}. */
final class SetKey {
    /** Helm's limit for an index of {@code --set}. */
    private static final int MAX_INDEX = 65_536;

    private static final String NAME = "(?:[^\\\\.\\[\\],{}=]|\\\\.)++";
    private static final Pattern STEP =
            Pattern.compile("(?s)(?:^|(?<!^)\\.)(?:(" + NAME + ")|\\[((?:[^\\\\\\]]|\\\\.)++)])|(?<!^)\\[(\\d{1,9})]");

    private SetKey() {}

    /** The values that hold just this entry at this key. An index makes a list of its own, with nulls before the item. */
    static Dict expand(String key, Dict.Entry entry) {
        Deque<Object> steps = new ArrayDeque<>();
        Matcher step = STEP.matcher(key).useAnchoringBounds(false);
        int at = 0;
        do {
            if (!step.region(at, key.length()).lookingAt()) {
                throw new Failure(
                        "invalid key in set: " + Quoting.quote(key)
                                + "; write a.b[0].c, or a.[b.c] for a key with dots",
                        entry.origin());
            }
            steps.push(
                    step.group(3) != null
                            ? (Object) Integer.valueOf(step.group(3))
                            : requireNonNullElse(step.group(1), step.group(2)).replaceAll("(?s)\\\\(.)", "$1"));
            Budget.checkTextNesting(steps.size());
            at = step.end();
        } while (at < key.length());
        Object value = entry.value();
        for (Object inner : steps) {
            if (inner instanceof Integer index) {
                if (index > MAX_INDEX) {
                    throw new Failure(
                            "index of " + index + " is greater than maximum supported index of " + MAX_INDEX,
                            entry.origin());
                }
                List<@Nullable Object> items = new ArrayList<>(Collections.nCopies(index, null));
                items.add(value);
                value = Slice.of(items);
            } else {
                value = new Dict().putEntry((String) inner, new Dict.Entry(value, entry.origin()));
            }
        }
        return (Dict) requireNonNull(value);
    }
}
