package dev.pintle.chart.internal.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The forms in which a template, a parser or the API server may print a value. */
final class Spellings {
    private Spellings() {}

    static Set<String> of(String text) {
        String json = escaped(text);
        String goJson = json.replace("&", "\\u0026").replace("<", "\\u003c").replace(">", "\\u003e");
        String inUrl = URLEncoder.encode(text, UTF_8);
        Set<String> all = new HashSet<>(List.of(
                text,
                // YAML takes such a first character for an alias, an anchor or a tag, and its errors quote the rest.
                text.replaceFirst("^[*&!]", ""),
                text.replace("'", "''"),
                text.replace("\\", "\\\\").replace("'", "\\'"),
                json,
                escaped(json),
                goJson,
                escaped(goJson),
                withLongEscapes(json),
                inUrl,
                inUrl.replace("*", "%2A").replace("%7E", "~"),
                text.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&#34;")
                        .replace("'", "&#39;")));
        // Within a longer text in base64, a value has one of three spellings, whose ends depend on its neighbours.
        byte[] bytes = text.getBytes(UTF_8);
        for (int skipped = 0; skipped < 3; skipped++) {
            all.add(Base64.getEncoder()
                    .encodeToString(Arrays.copyOfRange(bytes, skipped, bytes.length - (bytes.length - skipped) % 3)));
        }
        return all;
    }

    private static String escaped(String text) {
        return text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t");
    }

    /** As {@code toYaml} writes an emoji. */
    private static String withLongEscapes(String text) {
        return text.codePoints()
                .mapToObj(c ->
                        Character.isBmpCodePoint(c) ? Character.toString(c) : String.format(Locale.ROOT, "\\U%08X", c))
                .collect(Collectors.joining());
    }
}
