package dev.pintle.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.LocalRepository;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.hosting.Account;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sonatype.plexus.components.cipher.DefaultPlexusCipher;
import org.sonatype.plexus.components.cipher.PlexusCipherException;

/** Runs real Maven offline in a scratch folder, with this build's artifacts installed there and nowhere else. */
final class Maven implements AutoCloseable {
    static final String VERSION = System.getProperty("pintle.version");
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final String MASTER = "master password";

    private final Scratch scratch = Scratch.onDisk();

    Maven() throws IOException {
        LocalRepository.withThisBuild(ROOT, scratch);
        write(
                "security.xml",
                "<settingsSecurity><master>" + encrypt(MASTER, "settings.security") + "</master></settingsSecurity>");
        settings("");
    }

    static String encrypted(String password) {
        return encrypt(password, MASTER);
    }

    static String encrypt(String text, String key) {
        try {
            return new DefaultPlexusCipher().encryptAndDecorate(text, key);
        } catch (PlexusCipherException e) {
            throw new AssertionError(e);
        }
    }

    static String server(String id, String password) {
        return "<server><id>" + id + "</id><username>" + Account.USER + "</username><password>" + password
                + "</password></server>";
    }

    Path path(String name) {
        return scratch.path().resolve(name);
    }

    Path write(String name, String content) {
        return scratch.write(name, content);
    }

    void settings(String content) {
        write("settings.xml", "<settings>" + content + "</settings>");
    }

    /** Copies a folder's sources into the scratch folder. */
    void copy(Path from, String to) throws IOException {
        try (Stream<Path> all = Files.walk(from)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                if (!from.relativize(file).startsWith("target")) {
                    scratch.write(to + "/" + from.relativize(file), Files.readAllBytes(file));
                }
            }
        }
    }

    Program.Result run(String project, String arguments) {
        List<String> all = new ArrayList<>(List.of(
                "-B",
                "-o",
                "--file=" + path(project + "/pom.xml"),
                "--settings=" + path("settings.xml"),
                "-Dmaven.repo.local=" + path("repository"),
                // Otherwise Maven refuses what came through a mirror that these settings do not name.
                "-Daether.enhancedLocalRepository.trackingFilename=untracked"));
        all.addAll(List.of(arguments.split(" ", -1)));
        return Programs.at(Path.of(System.getProperty("maven.home"), "bin", "mvn"))
                .run(Program.Call.in(scratch.path(), all)
                        .with("PATH", Programs.path())
                        .with("JAVA_HOME", System.getProperty("java.home"))
                        .with(
                                "MAVEN_OPTS",
                                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dsettings.security="
                                        + path("security.xml")));
    }

    /** The log of a build that must succeed. */
    String build(String project, String arguments) {
        Program.Result result = run(project, arguments);
        assertThat(result.exit()).as(result.text() + result.err()).isZero();
        return result.text();
    }

    /** A reactor in {@code project/}, whose modules are written by {@link #module}. */
    void reactor(String... modules) {
        write(
                "project/pom.xml",
                pom(
                        "all",
                        Stream.of(modules)
                                .collect(Collectors.joining(
                                        "</module><module>", "<modules><module>", "</module></modules>"))));
    }

    /** Each goal has its default phase, unless it is written as {@code goal@phase}. */
    void module(String name, String goals, String configuration) {
        StringBuilder executions = new StringBuilder();
        for (String goal : goals.split(" ", -1)) {
            String[] parts = goal.split("@", -1);
            executions.append("<execution><id>e" + executions.length() + "</id><goals><goal>" + parts[0]
                    + "</goal></goals>" + (parts.length > 1 ? "<phase>" + parts[1] + "</phase>" : "") + "</execution>");
        }
        write("project/" + name + "/pom.xml", pom(name, """
                <build><plugins><plugin>
                  <groupId>dev.pintle</groupId><artifactId>pintle-maven-plugin</artifactId><version>VERSION</version>
                  <configuration>CONFIGURATION</configuration>
                  <executions>EXECUTIONS</executions>
                </plugin></plugins></build>
                """.replace("VERSION", VERSION)
                .replace("EXECUTIONS", executions)
                .replace("CONFIGURATION", configuration)));
    }

    private static String pom(String name, String rest) {
        return "<project><modelVersion>4.0.0</modelVersion><groupId>com.example</groupId><artifactId>" + name
                + "</artifactId><version>2.1-SNAPSHOT</version><packaging>pom</packaging>" + rest + "</project>";
    }

    @Override
    public void close() {
        scratch.close();
    }
}
