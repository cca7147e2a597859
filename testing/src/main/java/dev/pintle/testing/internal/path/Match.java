package dev.pintle.testing.internal.path;

import dev.pintle.chart.internal.yaml.write.Emitter;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.testing.internal.yaml.YamlValues;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value in a document, and the way to it.
 *
 * @param parent null for the document itself
 * @param step a key, or the index of an item or of a line of text
 */
public record Match(@Nullable Object value, @Nullable Match parent, Object step) {
    public static Match root(@Nullable Object document) {
        return new Match(document, null, "");
    }

    /** From the document down. */
    public List<Object> steps() {
        Deque<Object> steps = new ArrayDeque<>();
        for (Match match = this; match.parent != null; match = match.parent) {
            steps.push(match.step);
        }
        return List.copyOf(steps);
    }

    /** The values of a map, or the items of a list. */
    Stream<Match> children() {
        if (value instanceof Dict dict) {
            // helm-unittest writes a document anew before it looks into it, which sorts the keys.
            return Emitter.inKeyOrder(dict).stream().map(key -> new Match(dict.get(key), this, key));
        }
        return value instanceof Slice list
                ? IntStream.range(0, list.size()).mapToObj(i -> new Match(list.get(i), this, i))
                : Stream.empty();
    }

    /** The first part of the value that is not as in the other, or else the value itself. */
    public Match firstDifferenceFrom(@Nullable Object other) {
        if (value instanceof String text && other instanceof String wanted) {
            int at = Arrays.mismatch(text.toCharArray(), wanted.toCharArray());
            return at < 0
                    ? this
                    : new Match(text, this, (int)
                            text.chars().limit(at).filter(c -> c == '\n').count());
        }
        for (Match child : children().toList()) {
            Object counterpart;
            if (other instanceof Dict dict && child.step instanceof String key) {
                counterpart = dict.get(key);
            } else if (other instanceof Slice list && child.step instanceof Integer index) {
                counterpart = index < list.size() ? list.get(index) : null;
            } else {
                break;
            }
            if (!YamlValues.areEqual(child.value, counterpart)) {
                return child.firstDifferenceFrom(counterpart);
            }
        }
        return this;
    }
}
