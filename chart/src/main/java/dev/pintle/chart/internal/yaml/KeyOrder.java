package dev.pintle.chart.internal.yaml;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Helm's order for the keys of a YAML map: other characters before letters, and runs of digits by their value. */
final class KeyOrder {

    private KeyOrder() {}

    /** The order is not transitive, which makes the JDK's sorts throw, so this is a plain merge sort. */
    static List<String> sorted(List<String> keys, Emitter.Style style) {
        if (keys.size() < 2) {
            return keys;
        }
        List<String> left = sorted(keys.subList(0, keys.size() / 2), style);
        List<String> right = sorted(keys.subList(keys.size() / 2, keys.size()), style);
        List<String> merged = new ArrayList<>(keys.size());
        for (int l = 0, r = 0; merged.size() < keys.size(); ) {
            boolean takeRight = l == left.size() || (r < right.size() && isBefore(right.get(r), left.get(l), style));
            merged.add(takeRight ? right.get(r++) : left.get(l++));
        }
        return merged;
    }

    private static boolean isBefore(String first, String second, Emitter.Style style) {
        int common = commonLength(first, second);
        if (common < first.length()
                && common < second.length()
                && Runes.isAsciiLetter(first.charAt(common))
                && Runes.isAsciiLetter(second.charAt(common))) {
            return first.charAt(common) < second.charAt(common);
        }
        return isBeforeByRunes(first, second, style);
    }

    private static int commonLength(String first, String second) {
        int length = 0;
        while (length < first.length() && length < second.length() && first.charAt(length) == second.charAt(length)) {
            length++;
        }
        return length;
    }

    private static boolean isBeforeByRunes(String first, String second, Emitter.Style style) {
        int[] a = GoString.runes(first);
        int[] b = GoString.runes(second);
        int i = Arrays.mismatch(a, b);
        if (i < 0 || i == a.length || i == b.length) {
            return a.length < b.length;
        }
        boolean aIsLetter = Character.isLetter(a[i]);
        boolean bIsLetter = Character.isLetter(b[i]);
        if (aIsLetter != bIsLetter) {
            boolean lettersFirst = style == Emitter.Style.PRETTY && i > 0 && Character.isDigit(a[i - 1]);
            return lettersFirst == aIsLetter;
        }
        // After a digit that is not zero, a zero is no longer a leading one.
        long lead = (a[i] == '0' || b[i] == '0') && followsSignificantDigit(a, i) ? 1 : 0;
        int order = Long.compare(number(a, i, lead), number(b, i, lead));
        order = order != 0 ? order : endOfDigits(a, i) - endOfDigits(b, i);
        return order != 0 ? order < 0 : a[i] < b[i];
    }

    private static boolean followsSignificantDigit(int[] runes, int index) {
        int i = index - 1;
        while (i >= 0 && runes[i] == '0') {
            i--;
        }
        return i >= 0 && Character.isDigit(runes[i]);
    }

    private static long number(int[] runes, int start, long lead) {
        long value = lead;
        for (int i = start, end = endOfDigits(runes, start); i < end; i++) {
            value = value * 10 + runes[i] - '0';
        }
        return value;
    }

    private static int endOfDigits(int[] runes, int start) {
        int end = start;
        while (end < runes.length && Character.isDigit(runes[end])) {
            end++;
        }
        return end;
    }
}
