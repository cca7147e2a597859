package dev.pintle.gotemplate.internal.regexp;

import dev.pintle.gotemplate.internal.text.GoString;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The members of <code>\p{Name}</code> by the JDK's tables, since RE2/J's date from Unicode 6. */
final class UnicodeClasses {
    private static final int FIRST_PAST_ASCII = 0x80;

    private static final Map<String, String> LONG_NAMES = Map.of(
            "letter",
            "l",
            "uppercaseletter",
            "lu",
            "lowercaseletter",
            "ll",
            "mark",
            "m",
            "number",
            "n",
            "decimalnumber",
            "nd",
            "punctuation",
            "p",
            "symbol",
            "s",
            "separator",
            "z",
            "other",
            "c");

    /** By the value of {@link Character#getType}. */
    private static final List<String> CATEGORIES = GoString.split(
            "cn lu ll lt lm lo mn me mc nd nl no zs zl zp cc cf -- co cs pd ps pe pc po sm sc sk so pi pf", " ");

    private UnicodeClasses() {}

    /** Null for a name that is not known. As in Go, case and separators in the name do not count. */
    static @Nullable BitSet named(String name) {
        IntPredicate test = test(name.replaceAll("[ _-]", "").toLowerCase(Locale.ROOT));
        if (test == null) {
            return null;
        }
        BitSet members = new BitSet();
        for (int run = 0; run < Runs.BOUNDS.length - 1; run++) {
            if (test.test(Runs.BOUNDS[run])) {
                members.set(Runs.BOUNDS[run], Runs.BOUNDS[run + 1]);
            }
        }
        return members;
    }

    /** Runes that no class tells apart. Found once, since that takes longer than most renders. */
    private static final class Runs {
        static final int[] BOUNDS = IntStream.rangeClosed(0, Character.MAX_CODE_POINT + 1)
                .filter(rune -> rune == 0
                        || rune == FIRST_PAST_ASCII
                        || rune > Character.MAX_CODE_POINT
                        || Character.getType(rune) != Character.getType(rune - 1)
                        || Character.UnicodeScript.of(rune) != Character.UnicodeScript.of(rune - 1))
                .toArray();
    }

    private static @Nullable IntPredicate test(String name) {
        String category = LONG_NAMES.getOrDefault(name, name);
        BitSet types = new BitSet();
        for (int type = 0; type < CATEGORIES.size(); type++) {
            String each = CATEGORIES.get(type);
            types.set(
                    type,
                    switch (category) {
                        case "assigned" -> !each.equals("cn");
                        case "lc" -> each.matches("l[ult]");
                        default -> !category.isEmpty() && each.startsWith(category);
                    });
        }
        if (!types.isEmpty()) {
            return rune -> types.get(Character.getType(rune));
        }
        for (Character.UnicodeScript script : Character.UnicodeScript.values()) {
            if (script.name().replace("_", "").equalsIgnoreCase(name)) {
                return rune -> Character.UnicodeScript.of(rune) == script;
            }
        }
        return name.equals("ascii") ? rune -> rune < FIRST_PAST_ASCII : null;
    }
}
