package dev.pintle.chart.internal.render;

import dev.pintle.gotemplate.internal.budget.TextCache;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.sprig.StandardHost;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What renders of one loaded chart share, so that each text is parsed once. Thread-safe and bounded. */
public final class ParseCache {
    /** The name that Helm's errors give a {@code tpl} string. */
    static final String INLINE_NAME = "gotpl";

    /** By name in the template namespace. A chart has only so many, whatever the values. */
    private final Map<String, TemplateFile> files = new ConcurrentHashMap<>();

    private final TextCache<TemplateFile> inline = new TextCache<>(4 << 20);
    private final TextCache<Regexp> regexps = StandardHost.newRegexpCache();

    TemplateFile file(String name, String text) {
        TemplateFile parsed = files.get(name);
        // Two subcharts of one name put different texts at one path.
        if (parsed == null || !parsed.source().text().equals(text)) {
            parsed = parse(name, text);
            files.put(name, parsed);
        }
        return parsed;
    }

    TemplateFile inline(String text) {
        return inline.get(text, source -> parse(INLINE_NAME, source));
    }

    TextCache<Regexp> regexps() {
        return regexps;
    }

    private static TemplateFile parse(String name, String text) {
        return TemplateFile.parse(new Source(name, text), HelmFunctions.TABLE::has);
    }
}
