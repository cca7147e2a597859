package dev.pintle.chart.generated;

import java.util.function.Supplier;

/** Template snippets for the functions that have a grammar or many rules of their own. */
record FunctionGenerators(Dice dice) {
    String printf() {
        DataGenerators data = new DataGenerators(dice);
        int count = 1 + dice.below(2);
        String format = dice.repeat(count, count, dice.pick("", "|", "é"), this::directive);
        Supplier<String> operand = () -> switch (dice.below(8)) {
            case 0, 1, 2, 3 -> data.number();
            case 4 ->
                dice.pick(
                        "1+2i",
                        "(float64 \"inf\")",
                        "(float64 \"nan\")",
                        "(semver \"1.2.3\").Major",
                        "(.Files.GetBytes \"conf/app.ini\")",
                        "\"\\xff\"",
                        "3",
                        "-4");
            default -> data.value(1);
        };
        return "{{ printf " + Dice.literal(format) + " "
                + dice.repeat(count - dice.below(8) / 7, count + dice.below(8) / 7, " ", operand) + " }}";
    }

    private String directive() {
        Supplier<String> index = () -> dice.maybe(25, dice.word("[1] [2] [0] [9] [x] [ []"));
        return "%" + dice.repeat(0, 2, "", () -> dice.pick("+", "-", "#", " ", "0", "")) + index.get()
                + dice.maybe(2, dice.word("1 3 8 12 20 8 *")) + dice.maybe(3, "." + dice.word("0 1 2 3 7 20  *"))
                + index.get() + dice.word("v v v s s d d q x X f f F e E g g G b o O c U t T % z é w ");
    }

    String semver() {
        if (dice.oneIn(10)) {
            return "(semver " + Dice.literal(version()) + ").Compare (semver " + Dice.literal(version()) + ")";
        }
        String range = dice.repeat(
                1,
                2,
                dice.pick("||", " || "),
                () -> dice.oneIn(8)
                        ? pattern() + " - " + pattern()
                        : dice.repeat(
                                1,
                                2,
                                dice.pick(" ", ",", ", "),
                                () -> dice.word(" = != > < >= <= => =< ~ ~> ^ ^ ~") + dice.maybe(5, " ") + pattern()));
        range = dice.oneIn(25) ? dice.mutate(range, "", " ", ",", "-", ".", "|", "0", "x", "v", "=") : range;
        return "{{ range list " + dice.repeat(6, 6, " ", () -> Dice.literal(version())) + " }}{{ semverCompare "
                + Dice.literal(range) + " . }} {{ end }}";
    }

    private String version() {
        return dice.maybe(5, "v")
                + dice.repeat(dice.oneIn(6) ? 1 : 3, 3, ".", () -> dice.word("0 0 1 1 2 10 01"))
                + labels();
    }

    private String pattern() {
        return dice.maybe(8, "v") + dice.repeat(1, 3, ".", () -> dice.word("0 0 0 1 1 1 2 10 x * X")) + labels();
    }

    private String labels() {
        return dice.maybe(4, "-" + dice.word("0 1 alpha alpha.1 alpha.10 alpha.2 beta rc-1 gke.100"))
                + dice.maybe(10, "+b.7");
    }

    String strings() {
        String text = Dice.literal(dice.repeat(
                0,
                9,
                "",
                () -> dice.pick(
                        "a", "bc", "A", "HTTP", "Xy", "2", "34", " ", " ", "-", "_", ".", "é", "É", "世", "$", "\n", "ǆ",
                        "ß", "word ")));
        int n = dice.below(12) - 2;
        return dice.pick(
                        "snakecase",
                        "kebabcase",
                        "camelcase",
                        "snakecase",
                        "camelcase",
                        "title",
                        "untitle",
                        "swapcase",
                        "upper",
                        "lower",
                        "initials",
                        "nospace",
                        "trim",
                        "wrap " + n,
                        "wrapWith " + n + " \"|\"",
                        "abbrev " + n,
                        "abbrevboth " + dice.below(12) + " " + n,
                        "trunc " + n,
                        "js",
                        "urlquery",
                        "b32enc")
                + " " + text;
    }

    String decoding() {
        return dice.pick("b64dec ", "b32dec ")
                + Dice.literal(dice.repeat(
                        0,
                        6,
                        "",
                        () -> dice.pick("ME", "MFRG", "A", "QUJD", "=", "==", "====", dice.pick("\n", "!", "A"))));
    }

    String regexps() {
        String pattern = Dice.literal(dice.repeat(
                1,
                3,
                "",
                () -> dice.word(
                                "a b é . \\d \\w [a-c] [^a] (a|b) (?P<n>b+) (é?) \\pL [[:alpha:]] (?i:A) (A|[Aa]b) (?i:[B-\\x{ffff}]) \\p{So} [\\PL]")
                        + dice.word("   * + ? *? {2}")
                        + dice.maybe(8, dice.word("^ $ \\b |"))));
        String subject = pattern + " "
                + Dice.literal(dice.repeat(0, 7, "", () -> dice.pick("a", "b", "ab", "é", "1", " ", "😀", "\n")));
        return dice.pick(
                "regexMatch " + subject,
                "regexFind " + subject,
                "regexFindAll " + subject + " " + (dice.below(5) - 1),
                "regexSplit " + subject + " " + (dice.below(5) - 1),
                "regexReplaceAll " + subject + " "
                        + Dice.literal(dice.repeat(0, 3, "", () -> dice.word("- $1 ${1} $0 $n ${n} $$ $ ${ x $01"))));
    }

    String merges() {
        return "{{ $a := " + table(2) + " }}{{ $b := " + table(2) + " }}{{ " + dice.pick("merge", "mergeOverwrite")
                + " $a $b " + table(2) + " | toJson }} {{ toJson $b }}";
    }

    private String table(int depth) {
        return "(dict "
                + dice.repeat(
                        0,
                        3,
                        " ",
                        () -> dice.word("\"a\" \"b\" \"c\"") + " "
                                + (depth > 0 && dice.oneIn(2)
                                        ? table(depth - 1)
                                        : dice.pick(
                                                "nil",
                                                "0",
                                                "1",
                                                "\"\"",
                                                "\"x\"",
                                                "false",
                                                "true",
                                                "(list)",
                                                "(list 1)",
                                                "(list 2)")))
                + ")";
    }

    String dates() {
        String layout = Dice.literal(
                dice.repeat(
                        1,
                        6,
                        dice.pick(" ", "-", ""),
                        () -> dice.word(
                                "2006 06 01 1 Jan January 02 2 _2 002 __2 Mon Monday 15 03 3 04 4 05 5 05.000 05.999 PM pm MST Z07:00 -0700 -07 Z0700 -07:00:00 T x")));
        String text =
                "(dateInZone " + layout + " " + (400_000_000L + (dice.random().nextLong() >>> 33)) + " "
                        + Dice.literal(
                                dice.word(
                                        "UTC Europe/Berlin America/New_York Asia/Kolkata America/Sao_Paulo Asia/Tokyo Australia/Sydney Local Nowhere"))
                        + ")";
        return "{{ " + text + " }} {{ toDate " + layout + " " + text + " }}";
    }

    String urls() {
        String url = dice.word("http:// https:// x: // /  a+b://")
                + dice.repeat(0, 6, "", () -> dice.word("host a.b u:p@ :80 / /p ? q=1 # %20 %2F é [::1] ; + ~ * $ !"));
        return "{{ $u := urlParse " + Dice.literal(url) + " }}{{ toJson $u }} {{ urlJoin $u }}";
    }

    String globs() {
        String pattern = dice.pick("", "conf/", "conf/", "**/", "*/")
                + dice.repeat(
                        1,
                        2,
                        "",
                        () -> dice.word(
                                "* ** *.ini **.txt deep/* app.??? {app,x}.ini *.{ini,txt} [a-e]* [!a]* empty.txt **/*"));
        return "{{ range $name, $_ := .Files.Glob " + Dice.literal(pattern) + " }}{{ $name }} {{ end }}";
    }
}
