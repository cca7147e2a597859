package dev.pintle.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.PintleException;
import dev.pintle.repository.Repositories;
import dev.pintle.testbed.Refusals;
import dev.pintle.testbed.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;

/** A workspace whose plugin folder, {@code data/plugins}, Helm and Pintle share. */
abstract class WithPlugins {
    @AutoClose
    final Workspace work = new Workspace();

    final List<String> warnings = new CopyOnWriteArrayList<>();

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    Plugins plugins() {
        return plugins(InputStream.nullInputStream(), printed);
    }

    Plugins plugins(InputStream in, OutputStream out) {
        return Plugins.builder(work.environment())
                .workingFolder(work.path(""))
                .streams(in, out, OutputStream.nullOutputStream(), false)
                .onWarning(warnings::add)
                .build();
    }

    /** Repositories that fetch through the getter plugins. */
    Repositories repositories() {
        return Repositories.builder(work.environment())
                .workingFolder(work.path(""))
                .getter(plugins().getter())
                .build();
    }

    /** Writes a manifest, and a script named {@code run} beside it. */
    void writeProgram(String folder, String manifest, String script) {
        work.write("data/plugins/" + folder + "/plugin.yaml", manifest);
        work.writeExecutable("data/plugins/" + folder + "/run", script);
    }

    Plugin plugin(String name) {
        return plugins().list().stream()
                .filter(plugin -> plugin.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Runs a command with a line of input, and returns its exit code. */
    int exitOf(String name, String input, String... arguments) {
        return plugins(new ByteArrayInputStream(input.getBytes(UTF_8)), printed).run(plugin(name), List.of(arguments));
    }

    /** Runs a command, which must succeed, and returns its output. */
    String outputOf(String name) {
        printed.reset();
        assertThat(exitOf(name, "")).isZero();
        return takePrinted();
    }

    /** What commands and hooks have printed since the last call. */
    String takePrinted() {
        String text = printed.toString(UTF_8);
        printed.reset();
        return text;
    }

    static String refusal(Runnable action) {
        return Refusals.messageOf(PintleException.class, action);
    }
}
