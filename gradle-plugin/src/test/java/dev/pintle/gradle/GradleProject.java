package dev.pintle.gradle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pintle.testbed.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.gradle.testkit.runner.BuildResult;
import org.gradle.testkit.runner.GradleRunner;
import org.gradle.testkit.runner.TaskOutcome;

/** A project in a scratch folder, which real Gradle builds with the configuration cache. All share one daemon. */
final class GradleProject extends Workspace {
    static final String CHART = "src/main/helm/";

    /** Writes the chart shop, whose one ConfigMap says the image's tag, and a build script that applies the plugin. */
    void writeShop(String script) {
        write("settings.gradle", "rootProject.name = 'shop-service'");
        write(
                "build.gradle",
                "plugins { id 'dev.pintle.helm' }\nversion = findProperty('release') ?: '1.10'\n" + script);
        write(CHART + "Chart.yaml", "apiVersion: v2\nname: shop\nversion: 0.3.0\n");
        write(CHART + "values.yaml", "image:\n  # Set by the build.\n  tag: latest\n");
        write(CHART + "templates/map.yaml", """
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: {{ .Release.Name }}}
                data:
                  tag: {{ .Values.image.tag | quote }}
                """);
    }

    BuildResult build(String arguments) {
        return runner(arguments).withPluginClasspath().build();
    }

    BuildResult fail(String arguments) {
        return runner(arguments).withPluginClasspath().buildAndFail();
    }

    /** It has to find the plugin in a repository. Gradle's home is that of this build, which has the libraries already. */
    GradleRunner runner(String arguments) {
        List<String> all = new ArrayList<>(List.of(arguments.split(" ", -1)));
        all.addAll(List.of(
                "--configuration-cache",
                "--warning-mode=fail",
                "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx768m"));
        set("LC_ALL", "C.UTF-8");
        return GradleRunner.create()
                .withProjectDir(path("").toFile())
                .withTestKitDir(new File(System.getProperty("pintle.gradleHome")))
                .withEnvironment(environment())
                .withArguments(all);
    }

    /** The names of the plugin's tasks that did their work, in order. */
    static List<String> executed(BuildResult result) {
        return result.taskPaths(TaskOutcome.SUCCESS).stream()
                .filter(path -> path.startsWith(":helm"))
                .map(path -> path.substring(1))
                .toList();
    }

    /** What Gradle has stored for the project, in the files whose paths have that part. Each byte is a char. */
    String stored(String partOfPath) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> all = Files.walk(path(""))) {
            for (Path file : all.filter(Files::isRegularFile)
                    .filter(each -> each.startsWith(path(".gradle")) || each.startsWith(path("build")))
                    .filter(each -> each.toString().contains(partOfPath))
                    .toList()) {
                text.append(Files.readString(file, ISO_8859_1));
            }
        }
        return text.toString();
    }
}
