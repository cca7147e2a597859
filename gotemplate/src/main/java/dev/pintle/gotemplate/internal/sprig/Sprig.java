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
        StringFunctions.register(table);
        WrapFunctions.register(table);
        CaseFunctions.register(table);
        Conversions.register(table);
        MathFunctions.register(table);
        DefaultFunctions.register(table);
        ListFunctions.register(table);
        DictFunctions.register(table);
        MergeFunctions.register(table);
        EncodingFunctions.register(table);
        RegexFunctions.register(table);
        DateFunctions.register(table);
        TimeMethods.register(table);
        SemverFunctions.register(table);
        PathAndUrlFunctions.register(table);
        RandomFunctions.register(table);
        CryptoFunctions.register(table);
        return table;
    }

    /** Declares {@code mustX} for each {@code x} that already fails on bad input. */
    static void mustForms(FunctionTable table, String... names) {
        for (String name : names) {
            table.alias("must" + Character.toUpperCase(name.charAt(0)) + name.substring(1), name);
        }
    }
}
