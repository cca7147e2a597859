package dev.pintle.chart.generated;

import java.util.function.Supplier;

/** Template snippets that read and write YAML, JSON and TOML. */
record DataGenerators(Dice dice) {
    private static final String SCALARS =
            "a b key é 世界 y n on Off yEs ~ null true 1 -1 +1 0 -0 007 089 0o17 0x1F 0b101 0b-1 1_000 1. .5 -.5 1.10 1e3 1E-7 1e400 "
                    + "1:30 190:20:30.15 12345678 9223372036854775808 18446744073709551616 3.14159265358979 .inf -.INF .nan 2001-12-14 2001-2-30 2001-12-14t21:59:43.10Z "
                    + "a:b a#b -a ?a :a a,b a? = << http://x/y?z=1 _ 1__0 0x 0_8 +.5e+2 ._5 --- ... a'b a\"b";

    String yamlReading() {
        String document = dice.maybe(
                        12,
                        dice.pick(
                                "---\n",
                                "--- ",
                                "%YAML 1.1\n---\n",
                                "# top\n",
                                "\uFEFF",
                                "%TAG !e! tag:yaml.org,2002:\n---\n"))
                + block(dice.below(5) / 4, 3)
                + dice.maybe(15, dice.pick("---\nz: 1\n", "...\n", "...\n]"));
        for (int i = dice.below(6) - 3; i > 0; i--) {
            document = dice.mutate(
                    document, "", " ", "  ", "\t", "\n", "\r\n", ":", ": ", "- ", "? ", "#", " #", "\"", "'", "[", "]",
                    "{", "}", ",", "&a ", "*a", "!", "|", ">", "\\", "\u0085", "\u2028", "%", "@");
        }
        document = dice.oneIn(10) ? document.replace("\n", "\r\n") : document;
        // Where Helm's message quotes Go's own view of a bad key, ours is shorter.
        return "{{ " + (document.stripLeading().startsWith("- ") ? "fromYamlArray " : "fromYaml ")
                + Dice.literal(document) + " | toJson | regexFind \"^.*?map key|^.*\" }}";
    }

    private String block(int indent, int depth) {
        String margin = " ".repeat(indent);
        boolean isList = dice.oneIn(4);
        return dice.repeat(
                1,
                3,
                "",
                () -> dice.maybe(12, dice.pick("\n", margin + "# note\n", "  \n"))
                        + margin
                        + (isList ? "-" : dice.oneIn(20) ? "? " + scalar(indent) + "\n" + margin + ":" : key() + ":")
                        + blockValue(indent, depth));
    }

    private String key() {
        return dice.oneIn(5)
                ? dice.word(SCALARS)
                : dice.pick("a", "b", "c", "d", "'e f'", "\"g\"", "h i", "é", "a", "b", "c", "<<");
    }

    private String blockValue(int indent, int depth) {
        String properties = dice.maybe(
                6,
                dice.pick(
                        " &a",
                        " &b",
                        " &a",
                        " !!str",
                        " !x",
                        " !!int",
                        " !!float",
                        " !",
                        " !!binary",
                        " !!map",
                        " !!null",
                        " !!timestamp"));
        return switch (dice.below(depth > 0 ? 10 : 7)) {
            case 0 -> properties + " " + flow(2) + "\n";
            case 1 ->
                properties + " " + dice.pick("|", ">") + dice.pick("", "", "-", "+", "2", "1-", "+2")
                        + dice.maybe(8, " # c") + "\n"
                        + dice.repeat(
                                0,
                                4,
                                "",
                                () -> " ".repeat(indent + 2)
                                        + dice.pick("text", "more text ", " deeper", "", "\tx", "# no comment", "a: b")
                                        + "\n" + dice.maybe(5, "\n"));
            case 2 -> dice.pick("\n", " *a\n", " {}\n", " []\n");
            case 3, 4, 5, 6 ->
                properties + dice.pick(" ", " ", "  ", "\t") + scalar(indent)
                        + dice.maybe(8, dice.pick(" # c", "\t", " ")) + "\n";
            default -> properties + "\n" + block(indent + dice.below(4), depth - 1);
        };
    }

    private String flow(int depth) {
        String comma = dice.pick(", ", ",", " , ", ",\n    ");
        return switch (dice.below(depth > 0 ? 4 : 2)) {
            case 0, 1 -> scalar(4);
            case 2 ->
                "[" + dice.repeat(0, 3, comma, () -> dice.maybe(8, key() + ": ") + flow(depth - 1)) + dice.maybe(8, ",")
                        + "]";
            default ->
                "{"
                        + dice.repeat(
                                0,
                                3,
                                comma,
                                () -> key() + (dice.oneIn(8) ? "" : dice.pick(": ", ": ", ":") + flow(depth - 1)))
                        + "}";
        };
    }

    private String scalar(int indent) {
        String fold = "\n" + dice.maybe(3, "\n") + " ".repeat(indent + 1);
        return switch (dice.below(8)) {
            case 0 -> "'" + dice.repeat(0, 4, "", () -> dice.pick("a", " ", "''", "\\", "\"", "#", fold)) + "'";
            case 1 ->
                "\""
                        + dice.repeat(
                                0,
                                4,
                                "",
                                () -> dice.pick(
                                        "a",
                                        " ",
                                        "\\n",
                                        "\\t",
                                        "\\\"",
                                        "\\xe9",
                                        "\\u4e16",
                                        "\\U0001F600",
                                        "\\_",
                                        "\\e",
                                        "\\ ",
                                        "\\" + fold,
                                        fold,
                                        "1"))
                        + "\"";
            case 2 -> dice.word(SCALARS) + dice.pick(" ", fold) + dice.word(SCALARS);
            default -> dice.word(SCALARS);
        };
    }

    String writing(String function) {
        return "{{ " + function + " " + (function.equals("toToml") ? dict(3) : value(3)) + " }}";
    }

    String jsonReading() {
        String json = json(3);
        for (int i = dice.below(4) - 1; i > 0; i--) {
            json = dice.mutate(
                    json, "", " ", "\n", "\"", "\\", ",", ":", "[", "]", "{", "}", "0", "-", ".", "e", "x", "é", "\\u",
                    "'");
        }
        return (json.startsWith("[") ? "fromJsonArray " : "fromJson ") + Dice.literal(json);
    }

    private String json(int depth) {
        return switch (depth == 3 ? dice.below(2) : dice.below(depth > 0 ? 5 : 3) + (depth > 0 ? 0 : 2)) {
            case 0 -> "[" + dice.repeat(0, 3, ", ", () -> json(depth - 1)) + "]";
            case 1 -> "{" + dice.repeat(0, 3, ",", () -> "\"" + dice.word("a b é") + "\": " + json(depth - 1)) + "}";
            case 2 ->
                "\"" + dice.repeat(0, 3, "", () -> dice.word("a é \\n \\/ \\\" \\u00e9 \\ud83d\\ude00 \\ud83d \\u0000"))
                        + "\"";
            default -> dice.word("true false null 0 -0 1.5 1e3 1E-7 -12345678901234567890 0.1e+2");
        };
    }

    /** A template expression for a random value. */
    String value(int depth) {
        return switch (dice.below(depth > 0 ? 10 : 6)) {
            case 0 -> number();
            case 1 -> dice.pick("true", "false", "nil", "(list)", "(dict)", "(int64 -5)", "(splitList \"-\" \"a-b\")");
            case 2, 3, 4, 5 -> Dice.literal(text());
            case 6, 7 -> "(list " + dice.repeat(1, 3, " ", () -> value(depth - 1)) + ")";
            default -> dict(depth);
        };
    }

    private String dict(int depth) {
        Supplier<String> key =
                () -> dice.oneIn(6) ? text() : dice.repeat(1, 3, "", () -> dice.word("a b B _ - . 0 1 2 9 10 é"));
        return "(dict " + dice.repeat(1, 4, " ", () -> Dice.literal(key.get()) + " " + value(depth - 1)) + ")";
    }

    String number() {
        return switch (dice.below(5)) {
            case 0 -> String.valueOf(dice.random().nextLong() >> dice.below(64));
            case 1 -> Double.toString(Math.scalb(dice.random().nextDouble() - 0.5, dice.below(2040) - 1020));
            case 2 -> dice.maybe(3, "-") + dice.below(2000) + "." + dice.below(1000) + "e" + (dice.below(32) - 10);
            case 3 -> Double.toString(Math.scalb(1.0, dice.below(2097) - 1074));
            default ->
                dice.word(
                        "0 0.0 -0.0 1.0 0.5 2.5 1e6 999999.0 1e19 1e20 1e21 0.0001 0.00001 1e-6 1e-7 65 233 128512 2e23 5e-324");
        };
    }

    String text() {
        if (dice.oneIn(3)) {
            return dice.word(SCALARS);
        }
        boolean prose = dice.oneIn(3);
        return dice.repeat(
                0,
                prose ? 60 : 5,
                "",
                () -> prose && !dice.oneIn(25)
                        ? dice.pick("word", "longer-word", "é", "it's") + " "
                        : dice.pick(
                                "a",
                                "1",
                                " ",
                                " ",
                                "\n",
                                "\n",
                                "\t",
                                ":",
                                ": ",
                                "#",
                                "-",
                                "'",
                                "\"",
                                "\\",
                                "é",
                                "世",
                                "😀",
                                "<",
                                "&",
                                "*",
                                "[",
                                "{",
                                "%",
                                "?",
                                "|",
                                dice.pick(
                                        "\r", "\0", "\u007f", "\u0085", "\u00a0", "\u2028", "\uFEFF", "\u001b", "a")));
    }
}
