package dev.pintle.gradle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.builds.Registries;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemLocationProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.testfixtures.ProjectBuilder;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each setting reaches its place in the step. What the steps then do is tested with the Maven plugin, which shares them. */
class SettingsTest {
    /** The settings that the steps know by another name. */
    private static final Map<String, String> PLACES = Map.ofEntries(
            Map.entry("registry", "releases.url"),
            Map.entry("registryType", "releases.type"),
            Map.entry("serverId", "releases.serverId"),
            Map.entry("snapshotRegistry", "snapshots.url"),
            Map.entry("snapshotRegistryType", "snapshots.type"),
            Map.entry("snapshotServerId", "snapshots.serverId"),
            Map.entry("valuesFiles", "values.files"),
            Map.entry("setValues", "values.set"),
            Map.entry("commandLineValues", "values.setLast"),
            Map.entry("outputDirectory", "folder"),
            Map.entry("packageDirectory", "folder"),
            Map.entry("reportsDirectory", "reportsFolder"),
            Map.entry("wait", "waits"),
            Map.entry("waitTimeout", "timeout"),
            Map.entry("verifyDependencies", "signers"));

    /** Those that are behind a function or outside the step. */
    private static final Set<String> ELSEWHERE =
            Set.of("hostServerIds", "pgpServerId", "cosignServerId", "projectProperties", "stateFile");

    @AutoClose
    private final Scratch folder = new Scratch();

    private Project project() {
        Project project =
                ProjectBuilder.builder().withProjectDir(folder.path().toFile()).build();
        project.getPluginManager().apply("dev.pintle.helm");
        return project;
    }

    @Test
    void eachSettingChangesItsOwnPartOfTheStep() throws ReflectiveOperationException {
        Project project = project();
        int checked = 0;
        for (HelmTask standard : List.copyOf(project.getTasks().withType(HelmTask.class))) {
            Class<? extends HelmTask> type = standard.getClass().getSuperclass().asSubclass(HelmTask.class);
            for (Method getter : settingsOf(type)) {
                String name = nameOf(getter);
                if (getter.getDeclaringClass() == ChartSettings.class || ELSEWHERE.contains(name)) {
                    continue;
                }
                HelmTask task =
                        project.getTasks().register("further" + checked++, type).get();
                if (task instanceof HelmDependencyBuild dependencies && !name.equals("verifyDependencies")) {
                    dependencies.getVerifyDependencies().set(true);
                }
                Map<String, String> before = parts("", task.step());
                change(getter.invoke(task), getter);
                Map<String, String> changed = new TreeMap<>(parts("", task.step()));
                changed.entrySet().removeAll(before.entrySet());

                assertThat(changed.keySet())
                        .as("%s of %s", name, type)
                        .isNotEmpty()
                        .allMatch(place -> (place + ".").contains("." + PLACES.getOrDefault(name, name) + "."));
            }
        }
        assertThat(checked).isGreaterThan(100);
    }

    @Test
    void eachTaskInheritsWhatItSharesWithTheExtension() throws ReflectiveOperationException {
        Project project = project();
        HelmExtension helm = project.getExtensions().getByType(HelmExtension.class);
        List<HelmTask> tasks = List.copyOf(project.getTasks().withType(HelmTask.class));
        for (Method getter : settingsOf(HelmExtension.class)) {
            change(getter.invoke(helm), getter);
            for (HelmTask task : tasks) {
                if (getter.getDeclaringClass().isInstance(task)) {
                    assertThat(valueOf(getter.invoke(task)))
                            .as("%s of %s", getter, task)
                            .isEqualTo(valueOf(getter.invoke(helm)));
                }
            }
        }
    }

    @Test
    void eachTaskAndSettingIsDocumented() throws IOException {
        String manual = Files.readString(Path.of("../docs/gradle-plugin.md"));
        Stream<String> ofTasks = project().getTasks().withType(HelmTask.class).stream()
                .flatMap(task -> Stream.concat(
                        Stream.of(task.getName()),
                        settingsOf(task.getClass().getSuperclass()).stream().map(SettingsTest::nameOf)));

        assertThat(Stream.concat(
                                ofTasks,
                                settingsOf(HelmExtension.class).stream().map(SettingsTest::nameOf))
                        .distinct())
                .filteredOn(name -> !manual.contains("`" + name + "`"))
                .containsExactlyInAnyOrder("projectProperties", "stateFile", "commandLineValues");
    }

    private static List<Method> settingsOf(Class<?> type) {
        return Stream.of(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers())
                        && method.getDeclaringClass().getName().startsWith("dev.pintle."))
                .toList();
    }

    private static String nameOf(Method getter) {
        return getter.getName().substring(3, 4).toLowerCase(Locale.ROOT)
                + getter.getName().substring(4);
    }

    private static Object valueOf(Object setting) {
        return setting instanceof Provider<?> provider ? provider.getOrNull() : ((FileCollection) setting).getFiles();
    }

    @SuppressWarnings("unchecked")
    private void change(Object setting, Method getter) {
        String name = nameOf(getter);
        String type = getter.getGenericReturnType().getTypeName();
        if (setting instanceof ConfigurableFileCollection files) {
            files.from(name);
        } else if (setting instanceof FileSystemLocationProperty<?> file) {
            file.set(folder.path().resolve(name).toFile());
        } else if (setting instanceof ListProperty<?> list) {
            ((ListProperty<String>) list).add(name);
        } else if (setting instanceof MapProperty<?, ?> map) {
            ((MapProperty<String, String>) map).put(name, name);
        } else {
            Property<Object> property = (Property<Object>) setting;
            property.set(
                    type.contains("Boolean")
                            ? !(Boolean) property.get()
                            : type.contains("Duration")
                                    ? Duration.ZERO
                                    : type.contains("Instant") ? Instant.EPOCH : name);
        }
    }

    /** The values in a tree of records, by their paths. */
    private static Map<String, String> parts(String path, Object value) throws ReflectiveOperationException {
        Map<String, String> parts = new TreeMap<>();
        if (value instanceof Optional<?> optional) {
            return parts(path, optional.orElse(null));
        } else if (value instanceof Record) {
            for (RecordComponent part : value.getClass().getRecordComponents()) {
                parts.putAll(
                        parts(path + "." + part.getName(), part.getAccessor().invoke(value)));
            }
        } else if (!(value instanceof Supplier || value instanceof Registries.Logins)) {
            parts.put(path, String.valueOf(value));
        }
        return parts;
    }
}
