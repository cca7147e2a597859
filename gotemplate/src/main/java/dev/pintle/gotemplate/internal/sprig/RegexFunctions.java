package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.INT;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.budget.TextCache;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;

/** The regular expression functions. */
final class RegexFunctions {
    private RegexFunctions() {}

    static void register(FunctionTable table) {
        table.using(Host::regexps, "regexMatch", STRING, STRING, RegexFunctions::matchesIfValid);
        table.using(
                Host::regexps,
                "mustRegexMatch",
                STRING,
                STRING,
                (cache, pattern, text) -> compile(cache, pattern).isFoundIn(text));
        table.using(
                Host::regexps,
                "regexFind",
                STRING,
                STRING,
                (cache, pattern, text) ->
                        String.join("", compile(cache, pattern).findAll(text, 1)));
        table.using(Host::regexps, "regexFindAll", STRING, STRING, INT, RegexFunctions::findAll);
        table.using(Host::regexps, "regexSplit", STRING, STRING, INT, RegexFunctions::split);
        table.using(
                Host::regexps,
                "regexReplaceAll",
                STRING,
                STRING,
                STRING,
                (cache, pattern, text, replacement) -> compile(cache, pattern).replaceAll(text, replacement, true));
        table.using(
                Host::regexps,
                "regexReplaceAllLiteral",
                STRING,
                STRING,
                STRING,
                (cache, pattern, text, replacement) -> compile(cache, pattern).replaceAll(text, replacement, false));
        table.pure("regexQuoteMeta", STRING, Regexp::quoteMeta);
        Sprig.mustForms(table, "regexFind", "regexFindAll", "regexSplit", "regexReplaceAll", "regexReplaceAllLiteral");
    }

    private static Regexp compile(TextCache<Regexp> cache, String pattern) {
        return cache.get(pattern, Regexp::compile);
    }

    private static boolean matchesIfValid(TextCache<Regexp> cache, String pattern, String text) {
        try {
            return compile(cache, pattern).isFoundIn(text);
        } catch (GoError e) {
            return false;
        }
    }

    private static Slice findAll(TextCache<Regexp> cache, String pattern, String text, long limit) {
        List<String> found = compile(cache, pattern).findAll(text, limit);
        return found.isEmpty() ? Slice.nil(GoType.STRINGS) : Slice.ofStrings(found);
    }

    private static Slice split(TextCache<Regexp> cache, String pattern, String text, long limit) {
        List<String> parts = compile(cache, pattern).split(text, limit);
        return limit == 0 ? Slice.nil(GoType.STRINGS) : Slice.ofStrings(parts);
    }
}
