package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.exec.Builtins;
import dev.pintle.gotemplate.internal.function.FunctionTable;

/** Go's built-ins and all of Sprig but {@code env} and {@code expandenv}. */
public final class Sprig {
    private Sprig() {}

    /** A new table, to which the caller may add. */
    public static FunctionTable newTable() {
        FunctionTable table = new FunctionTable();
        Builtins.register(table);
        Strings.register(table);
        Words.register(table);
        Casing.register(table);
        Conversions.register(table);
        Arithmetic.register(table);
        Defaults.register(table);
        Lists.register(table);
        Dicts.register(table);
        Merging.register(table);
        Encodings.register(table);
        Regexps.register(table);
        Dates.register(table);
        TimeMethods.register(table);
        Versions.register(table);
        Locations.register(table);
        Randoms.register(table);
        Cryptography.register(table);
        return table;
    }

    /** Declares {@code mustX} for each {@code x} that already fails on bad input. */
    static void mustForms(FunctionTable table, String... names) {
        for (String name : names) {
            table.alias("must" + Character.toUpperCase(name.charAt(0)) + name.substring(1), name);
        }
    }
}
