package dev.pintle.plugin;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.repository.Repositories;
import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** The source of the plugin {@code old} in {@code src}. Its hooks run {@code $PAUSE} and exit with {@code $CODE}. */
abstract class WithAPluginSource extends WithPlugins {
    static final String ARCHIVE = "old-1.0.0.tgz";

    static final String MANIFEST = """
            name: old
            version: 1.0.0
            command: $HELM_PLUGIN_DIR/bin/run
            hooks:
              install: echo in $HELM_PLUGIN_DIR; eval "$PAUSE"; exit ${CODE:-0}
              update: echo up $HELM_PLUGIN_NAME; eval "$PAUSE"; exit ${CODE:-0}
              delete: echo out; ls $(dirname $HELM_PLUGIN_DIR)
            """;

    final Path folder = work.path("data/plugins");

    @BeforeEach
    void writeSource() {
        work.write("src/plugin.yaml", MANIFEST);
        work.writeExecutable("src/bin/run", "#!/bin/sh\necho ran\n");
    }

    void withInstaller(Consumer<PluginInstaller> action) {
        try (Repositories repositories = repositories()) {
            action.accept(PluginInstaller.of(plugins(), repositories));
        }
    }

    void packUnsigned() {
        withInstaller(installer -> installer.pack(work.path("src")).saveAs(work.path(ARCHIVE)));
    }

    void install(PluginSource source) {
        withInstaller(installer -> installer.install(source, signature -> {}));
    }

    void update() {
        withInstaller(installer -> installer.update(plugin("old")));
    }

    void uninstall(String name) {
        withInstaller(installer -> installer.uninstall(plugin(name)));
    }

    static PluginSource unverified(String location) {
        return PluginSource.of(location).unverified();
    }

    void assertRefused(PluginSource source, String reason) {
        List<String> before = files();
        assertThat(refusal(() -> install(source))).contains(reason);
        assertThat(files()).isEqualTo(before);
    }

    /** The names in the plugin folder. */
    List<String> files() {
        return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .sorted()
                .toList();
    }

    void assertAKilledInstallIsUndoneAndCanBeRepeated(String location) throws IOException, InterruptedException {
        killDuringHook("install", location);
        assertThat(plugins().list()).isEmpty();
        assertThat(warnings).anyMatch(warning -> warning.contains("was cut short, and has been undone"));
        assertThat(files()).isSubsetOf(".undone");

        killDuringHook("install", location);
        install(unverified(location));
        assertThat(outputOf("old")).isEqualTo("ran\n");
        List<String> left =
                files().stream().filter(name -> !name.equals(".undone")).toList();
        assertThat(left).noneMatch(name -> name.startsWith("."));
        assertThat(folder.resolve(left.get(0)).toFile().list()).noneMatch(name -> name.startsWith(".pintle"));
    }

    /** Until the kill, the plugin must be there for others to see, since its hook may call it. */
    void killDuringHook(String action, String operand) throws IOException, InterruptedException {
        Path started = work.path("started");
        Files.deleteIfExists(started);
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherProcess.class.getName(),
                        action,
                        operand)
                .directory(work.path("").toFile())
                .redirectErrorStream(true)
                .redirectOutput(work.path("output").toFile());
        builder.environment().clear();
        builder.environment().putAll(work.environment());
        builder.environment().put("PAUSE", "touch " + started + "; exec sleep 60");
        Process other = builder.start();
        try {
            Background.await("the hook", () -> Files.exists(started));
            assertThat(plugins().list()).extracting(Plugin::name).containsExactly("old");
        } finally {
            List<ProcessHandle> hooks = other.descendants().toList();
            other.destroyForcibly().waitFor();
            hooks.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Installs from a location, or updates the one plugin, in a JVM that can be killed. */
    static final class OtherProcess {
        private OtherProcess() {}

        public static void main(String[] arguments) {
            Plugins plugins = Plugins.builder(System.getenv()).build();
            try (Repositories repositories =
                    Repositories.builder(System.getenv()).build()) {
                PluginInstaller installer = PluginInstaller.of(plugins, repositories);
                if (arguments[0].equals("install")) {
                    installer.install(unverified(arguments[1]), signature -> {});
                } else {
                    installer.update(plugins.list().get(0));
                }
            }
        }
    }
}
