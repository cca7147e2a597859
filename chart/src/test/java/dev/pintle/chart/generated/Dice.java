package dev.pintle.chart.generated;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random choices for the generators. */
record Dice(Random random) {
    /** A Go string literal. */
    static String literal(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (byte b : text.getBytes(UTF_8)) {
            out.append(
                    b >= ' ' && b < 0x7F && b != '"' && b != '\\' && b != '{'
                            ? String.valueOf((char) b)
                            : "\\x" + HexFormat.of().toHexDigits(b));
        }
        return out + "\"";
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    String pick(String... choices) {
        return choices[below(choices.length)];
    }

    /** One of the words in a list that has spaces between them. */
    String word(String words) {
        return pick(words.split(" ", -1));
    }

    String maybe(int odds, String text) {
        return oneIn(odds) ? text : "";
    }

    String repeat(int least, int most, String separator, Supplier<String> part) {
        return Stream.generate(part).limit(least + below(most - least + 1)).collect(Collectors.joining(separator));
    }

    /** The text with one piece put in, or put in place of a character. */
    String mutate(String text, String... pieces) {
        int at = text.offsetByCodePoints(0, below(text.codePointCount(0, text.length()) + 1));
        int after = at < text.length() && oneIn(2) ? text.offsetByCodePoints(at, 1) : at;
        return text.substring(0, at) + pick(pieces) + text.substring(after);
    }
}
