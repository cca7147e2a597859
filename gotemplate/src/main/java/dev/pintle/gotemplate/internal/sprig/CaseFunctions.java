package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** Upper and lower case, and the conventions for joining words. */
final class CaseFunctions {
    private enum Shape {
        CONNECTOR,
        PUNCTUATION,
        CAPITALISED,
        LOWER,
        NUMBER,
        OTHER;

        boolean separates() {
            return this == CONNECTOR || this == PUNCTUATION;
        }
    }

    private record Word(Shape shape, String text) {}

    private CaseFunctions() {}

    static void register(FunctionTable table) {
        table.pure("upper", STRING, GoString::upper);
        table.pure("lower", STRING, GoString::lower);
        table.pure("title", STRING, text -> mapAfter(text, CaseFunctions::endsTitleWord, Character::toTitleCase));
        table.pure("untitle", STRING, text -> mapAfter(text, Runes::isSpace, Character::toLowerCase));
        table.pure("swapcase", STRING, CaseFunctions::swap);
        table.pure("camelcase", STRING, CaseFunctions::pascal);
        table.pure("snakecase", STRING, text -> joinWords(text, '_'));
        table.pure("kebabcase", STRING, text -> joinWords(text, '-'));
    }

    private static String mapAfter(String text, IntPredicate boundary, IntUnaryOperator mapping) {
        int[] runes = GoString.runes(text);
        for (int i = runes.length - 1; i >= 0; i--) {
            GoString.checkpointAt(i);
            runes[i] = i == 0 || boundary.test(runes[i - 1]) ? mapping.applyAsInt(runes[i]) : runes[i];
        }
        return GoString.ofRunes(runes);
    }

    private static boolean endsTitleWord(int rune) {
        return rune < 0x80 ? rune != '_' && !Character.isLetterOrDigit(rune) : Runes.isSpace(rune);
    }

    private static String swap(String text) {
        int[] runes = GoString.runes(text);
        for (int i = 0; i < runes.length; i++) {
            GoString.checkpointAt(i);
            if (Runes.isLower(runes[i])) {
                runes[i] = i == 0 || Runes.isSpace(runes[i - 1])
                        ? Character.toTitleCase(runes[i])
                        : Character.toUpperCase(runes[i]);
            } else if (Runes.isUpper(runes[i]) || Character.isTitleCase(runes[i])) {
                runes[i] = Character.toLowerCase(runes[i]);
            }
        }
        return GoString.ofRunes(runes);
    }

    /** {@code camelcase}: drops one connector between words, and lowers a word's opening run of capitals. */
    private static String pascal(String text) {
        int[] runes = GoString.runes(text);
        StringBuilder out = new StringBuilder();
        boolean seenWord = false;
        boolean inCapitals = false;
        for (int i = 0; i < runes.length; i++) {
            GoString.checkpointAt(i);
            int rune = runes[i];
            if (isConnector(rune)) {
                if (!seenWord || i + 1 == runes.length || isConnector(runes[i + 1])) {
                    GoString.appendRune(out, rune);
                }
            } else {
                boolean first = i == 0 || isConnector(runes[i - 1]);
                inCapitals = (first || inCapitals) && Runes.isUpper(rune);
                GoString.appendRune(
                        out, first ? Character.toUpperCase(rune) : inCapitals ? Character.toLowerCase(rune) : rune);
                seenWord = true;
            }
        }
        // Sprig doubles the last of a string that is nothing but connectors.
        return seenWord || runes.length == 0
                ? out.toString()
                : GoString.appendRune(out, runes[runes.length - 1]).toString();
    }

    /** Joins words. A number stays with the one before ({@code a4_b}) unless lower case follows ({@code http_2xx}). */
    private static String joinWords(String text, char connector) {
        List<Word> words = words(GoString.runes(text));
        StringBuilder out = new StringBuilder();
        boolean afterNumber = false;
        for (int i = 0; i < words.size(); i++) {
            Shape shape = words.get(i).shape();
            boolean lowerFollows = i + 1 < words.size() && words.get(i + 1).shape() == Shape.LOWER;
            boolean attaches =
                    shape == Shape.NUMBER ? afterNumber || !lowerFollows : afterNumber && shape == Shape.LOWER;
            if (i > 0
                    && !attaches
                    && !shape.separates()
                    && !words.get(i - 1).shape().separates()) {
                out.append(connector);
            }
            afterNumber = shape == Shape.NUMBER || attaches;
            String word = words.get(i).text();
            out.append(
                    shape == Shape.CONNECTOR
                            ? GoString.map(word, rune -> connector)
                            : shape == Shape.CAPITALISED ? GoString.lower(word) : word);
        }
        return out.toString();
    }

    private static List<Word> words(int[] runes) {
        List<Word> words = new ArrayList<>();
        for (int start = 0; start < runes.length; ) {
            Shape shape = shapeOf(runes[start]);
            int end = skip(
                    runes,
                    start,
                    rune -> shape == Shape.PUNCTUATION ? Runes.isPunctuation(rune) : shapeOf(rune) == shape);
            if (shape == Shape.CAPITALISED && end < runes.length && shapeOf(runes[end]) == Shape.LOWER) {
                // In HTTPServer, the last capital begins the next word.
                end = end - start > 1 ? end - 1 : skip(runes, end, rune -> shapeOf(rune) == Shape.LOWER);
            }
            // All runes, those of this word once more, and the words so far.
            Memory.need(6.0 * runes.length + 5.0 * (end - start) + (double) words.size() * 2 * Memory.PER_SCALAR);
            words.add(new Word(shape, GoString.ofRunes(Arrays.copyOfRange(runes, start, end))));
            start = end;
        }
        return words;
    }

    private static int skip(int[] runes, int from, IntPredicate wanted) {
        int end = from;
        while (end < runes.length && wanted.test(runes[end])) {
            GoString.checkpointAt(end);
            end++;
        }
        return end;
    }

    private static Shape shapeOf(int rune) {
        boolean ideograph = (rune >= 0x4E00 && rune <= 0x9FCC)
                || (rune >= 0x3400 && rune <= 0x4D85)
                || (rune >= 0x20000 && rune <= 0x2B81D);
        if (isConnector(rune)) {
            return Shape.CONNECTOR;
        } else if (Character.isLetter(rune) && !ideograph) {
            return Runes.isUpper(rune) ? Shape.CAPITALISED : Shape.LOWER;
        }
        return Runes.isPunctuation(rune) ? Shape.PUNCTUATION : Runes.isNumber(rune) ? Shape.NUMBER : Shape.OTHER;
    }

    private static boolean isConnector(int rune) {
        return rune == '-' || rune == '_' || Runes.isSpace(rune);
    }
}
