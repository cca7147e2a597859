package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** The Java in the README and the docs compiles. A snippet may use the fields below without declaring them. A whole method is from a project in examples/, and is built there. */
class DocSnippetsTest {
    private static final Pattern SNIPPET = Pattern.compile("(?s)```java\n(?!@)(.*?)```");
    private static final String START = """
            import dev.pintle.chart.*;
            import dev.pintle.gotemplate.*;
            import dev.pintle.library.*;
            import dev.pintle.plugin.*;
            import dev.pintle.release.*;
            import dev.pintle.repository.*;
            import dev.pintle.sigstore.*;
            import dev.pintle.testing.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            class Snippets {
              Pintle pintle; Chart chart; Values values; RenderRequest request; Releases releases; Repositories repositories;
              char[] password; String kubeconfig; io.fabric8.kubernetes.client.KubernetesClient client;
            """;

    @Test
    void everySnippetCompiles() throws IOException {
        StringBuilder source = new StringBuilder(START);
        int count = 0;
        try (Stream<Path> docs = Files.list(Path.of("../docs"));
                Scratch folder = new Scratch()) {
            for (Path page :
                    Stream.concat(Stream.of(Path.of("../README.md")), docs).toList()) {
                for (Matcher snippet = SNIPPET.matcher(Files.readString(page)); snippet.find(); ) {
                    source.append("void snippet" + count++ + "() throws Exception {\n" + snippet.group(1) + "}\n");
                }
            }
            ByteArrayOutputStream errors = new ByteArrayOutputStream();
            String file = folder.write("Snippets.java", source + "}").toString();

            int exit = ToolProvider.getSystemJavaCompiler()
                    .run(
                            null,
                            null,
                            errors,
                            "-proc:none",
                            "-encoding",
                            "UTF-8",
                            "-cp",
                            System.getProperty("java.class.path"),
                            file);

            assertThat(exit).as(errors.toString(UTF_8)).isZero();
        }
        assertThat(count).isGreaterThan(10);
    }
}
