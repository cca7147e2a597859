package dev.pintle.chart.internal.render;

import dev.pintle.gotemplate.internal.budget.TextCache;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.sprig.StandardHost;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What renders of one loaded chart share, so that each text is parsed once. Thread-safe and bounded. */
public final class ParseCache {
    /** The name that Helm's errors give a {@code tpl} string. */
    static final String INLINE_NAME = "gotpl";

    private static final int WEIGHT_OF_A_TOKEN = 20;

    /** By name in the template namespace. A chart has only so many, whatever the values. */
    private final Map<String, TemplateFile> files = new ConcurrentHashMap<>();

    /** By base name and length. Library charts and aliases bring the same file many times over. */
    private final Map<String, TemplateFile> lookalikes = new ConcurrentHashMap<>();

    private final TextCache<TemplateFile> inline = new TextCache<>(4 << 20, file -> file.tokens() * WEIGHT_OF_A_TOKEN);
    private final TextCache<Regexp> regexps = StandardHost.newRegexpCache();

    TemplateFile file(String name, String text) {
        TemplateFile parsed = files.get(name);
        // Two subcharts of one name put different texts at one path.
        if (parsed == null || !parsed.source().text().equals(text)) {
            parsed = parseUnlessSeen(name, text);
            files.put(name, parsed);
        }
        return parsed;
    }

    private TemplateFile parseUnlessSeen(String name, String text) {
        String look = SlashPaths.base(name) + "/" + text.length();
        TemplateFile parsed = Optional.ofNullable(lookalikes.get(look))
                .filter(seen -> seen.source().text().equals(text))
                .flatMap(seen -> seen.renamed(name))
                .orElseGet(() -> parse(name, text));
        lookalikes.put(look, parsed);
        return parsed;
    }

    TemplateFile inline(String text) {
        return inline.get(text, source -> parse(INLINE_NAME, source));
    }

    /** In estimated bytes, what it holds that the chart's own files do not bound. */
    public long weightOfValueTexts() {
        return (long) inline.weight() + regexps.weight();
    }

    TextCache<Regexp> regexps() {
        return regexps;
    }

    private static TemplateFile parse(String name, String text) {
        return TemplateFile.parse(new Source(name, text), HelmFunctions.TABLE::has);
    }
}
