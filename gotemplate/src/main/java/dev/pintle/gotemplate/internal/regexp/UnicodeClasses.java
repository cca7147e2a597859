package dev.pintle.gotemplate.internal.regexp;

import dev.pintle.gotemplate.internal.text.GoString;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The members of <code>\p{Name}</code> by the JDK's tables, since RE2/J's date from Unicode 6. */
final class UnicodeClasses {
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
        String plain = name.replaceAll("[ _-]", "").toLowerCase(Locale.ROOT);
        BitSet types = typesIn(LONG_NAMES.getOrDefault(plain, plain));
        if (!types.isEmpty()) {
            return ofTypes(types);
        }
        for (Character.UnicodeScript script : Character.UnicodeScript.values()) {
            if (script.name().replace("_", "").equalsIgnoreCase(plain)) {
                return where(rune -> Character.UnicodeScript.of(rune) == script);
            }
        }
        return plain.equals("ascii") ? where(rune -> rune < 0x80) : null;
    }

    private static BitSet typesIn(String category) {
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
        return types;
    }

    private static BitSet ofTypes(BitSet types) {
        BitSet members = new BitSet();
        for (int start = 0, end; start <= Character.MAX_CODE_POINT; start = end) {
            int next = Runs.STARTS.nextSetBit(start + 1);
            end = next < 0 ? Character.MAX_CODE_POINT + 1 : next;
            if (types.get(Character.getType(start))) {
                members.set(start, end);
            }
        }
        return members;
    }

    private static BitSet where(IntPredicate test) {
        BitSet members = new BitSet();
        for (int rune = 0; rune <= Character.MAX_CODE_POINT; rune++) {
            if (test.test(rune)) {
                members.set(rune);
            }
        }
        return members;
    }

    /** Runs of runes of one type. They are found once, since that takes longer than most renders. */
    private static final class Runs {
        static final BitSet STARTS = where(UnicodeClasses::startsRun);
    }

    private static boolean startsRun(int rune) {
        return rune == 0 || Character.getType(rune) != Character.getType(rune - 1);
    }
}
