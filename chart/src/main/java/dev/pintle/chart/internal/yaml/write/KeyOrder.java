package dev.pintle.chart.internal.yaml.write;

import dev.pintle.gotemplate.internal.text.GoString;
import java.util.Arrays;
import java.util.List;

/** Helm's order for the keys of a YAML map: other characters before letters, and runs of digits by their value. */
final class KeyOrder {
    /** What the text that two keys share ends in. */
    private enum Shared {
        TEXT,
        LEADING_ZEROS,
        NUMBER;

        Shared followedBy(int rune) {
            return !Character.isDigit(rune) ? TEXT : rune == '0' && this != NUMBER ? LEADING_ZEROS : NUMBER;
        }
    }

    /** How a key goes on where it parts from another: its rune, and the digits that start there, if any. */
    private record Branch(int rune, long number, int digits) {
        /** The number wraps round at 64 bits, as in Helm. */
        static Branch at(String key, int start, long numberSoFar) {
            long number = numberSoFar;
            int digits = 0;
            for (int i = start; i < key.length() && Character.isDigit(GoString.runeAt(key, i)); digits++) {
                number = number * 10 + GoString.runeAt(key, i) - '0';
                i += GoString.widthAt(key, i);
            }
            return new Branch(GoString.runeAt(key, start), number, digits);
        }

        boolean isBefore(Branch other, boolean lettersFirst) {
            if (Character.isLetter(rune) != Character.isLetter(other.rune)) {
                return Character.isLetter(rune) == lettersFirst;
            } else if (number != other.number) {
                return number < other.number;
            }
            return digits != other.digits ? digits < other.digits : rune < other.rune;
        }
    }

    private KeyOrder() {}

    /** Sorts keys by a plain merge sort. The order is not transitive, which makes the JDK's sorts throw. */
    static List<String> sorted(List<String> keys, Emitter.Style style) {
        String[] sorted = keys.toArray(new String[0]);
        sortInto(sorted, sorted.clone(), 0, sorted.length, style);
        return Arrays.asList(sorted);
    }

    /** Sorts a range. Both arrays hold the same keys at first, and swap roles at each level. */
    private static void sortInto(String[] target, String[] halves, int from, int to, Emitter.Style style) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) / 2;
        sortInto(halves, target, from, middle, style);
        sortInto(halves, target, middle, to, style);
        for (int i = from, left = from, right = middle; i < to; i++) {
            boolean takeRight = left == middle || (right < to && isBefore(halves[right], halves[left], style));
            target[i] = halves[takeRight ? right++ : left++];
        }
    }

    private static boolean isBefore(String first, String second, Emitter.Style style) {
        Shared shared = Shared.TEXT;
        int i = sharedAsciiText(first, second);
        int j = i;
        while (i < first.length() && j < second.length()) {
            int rune = GoString.runeAt(first, i);
            int other = GoString.runeAt(second, j);
            if (rune != other) {
                // Inside a number a zero counts. A 1 in front of both branches keeps it from being a leading zero.
                long numberSoFar = shared == Shared.NUMBER && (rune == '0' || other == '0') ? 1 : 0;
                boolean lettersFirst = style == Emitter.Style.PRETTY && shared != Shared.TEXT;
                return Branch.at(first, i, numberSoFar).isBefore(Branch.at(second, j, numberSoFar), lettersFirst);
            }
            shared = shared.followedBy(rune);
            i += GoString.widthAt(first, i);
            j += GoString.widthAt(second, j);
        }
        return j < second.length();
    }

    /** The length of the shared start that needs no decoding and has no digit. In labels that is most of the key. */
    private static int sharedAsciiText(String first, String second) {
        int end = Math.min(first.length(), second.length());
        for (int i = 0; i < end; i++) {
            char c = first.charAt(i);
            if (c != second.charAt(i) || c >= 0x80 || (c >= '0' && c <= '9')) {
                return i;
            }
        }
        return end;
    }
}
