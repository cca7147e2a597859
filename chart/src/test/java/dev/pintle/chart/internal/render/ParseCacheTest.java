package dev.pintle.chart.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParseCacheTest {
    private static final String HELPERS = "top{{ define \"name\" }}{{ .Name }}{{ end }}";

    private final ParseCache cache = new ParseCache();

    @Test
    void aSecondCopyOfAFileSharesItsTreeUnderItsOwnName() {
        TemplateFile first = cache.file("a/_helpers.tpl", HELPERS);
        TemplateFile second = cache.file("b/_helpers.tpl", HELPERS);

        assertThat(second.main().body()).isSameAs(first.main().body());
        assertThat(second).isEqualTo(new ParseCache().file("b/_helpers.tpl", HELPERS));
    }

    @Test
    void aFileOfTheSameNameAndLengthIsNotTakenForACopy() {
        cache.file("a/_helpers.tpl", HELPERS);
        String other = HELPERS.replace("top", "pot");

        assertThat(cache.file("b/_helpers.tpl", other)).isEqualTo(new ParseCache().file("b/_helpers.tpl", other));
    }

    @Test
    void aDefinitionWithTheNameOfAFileStaysOne() {
        for (String defined : List.of("a/x", "b/x", "\\x61/x")) {
            String text = "{{ define \"" + defined + "\" }}defined{{ end }}";
            cache.file("a/x", text);

            assertThat(cache.file("b/x", text)).as(defined).isEqualTo(new ParseCache().file("b/x", text));
        }
    }
}
