package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JSON whose strings need quotes only if they hold spaces or punctuation, so that a case fits on a line. */
public final class Terse {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[^\\s\"{}\\[\\],:]+");
    private static final Pattern LITERAL = Pattern.compile("\".*|true|false|null|[\\d.]+");

    private Terse() {}

    public static JsonValue json(String terse) {
        return Json.read(TOKEN.matcher(terse).replaceAll(token -> Matcher.quoteReplacement(quoted(token.group()))));
    }

    private static String quoted(String token) {
        return LITERAL.matcher(token).matches() ? token : '"' + token + '"';
    }
}
