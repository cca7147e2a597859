package dev.pintle.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.LocalRepository;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project that depends on Pintle. Real Maven works out its class path, from this build's jars and the POMs that go with them. */
enum Consumer {
    CHART_ALONE("", "chart"),
    CHART_UNDER_JACKSON_2("com.fasterxml.jackson:jackson-bom:2.19.2", "chart"),
    ALONE("", Consumer.ALL),
    SPRING_BOOT_3("org.springframework.boot:spring-boot-dependencies:3.5.16", Consumer.ALL),
    SPRING_BOOT_4("org.springframework.boot:spring-boot-dependencies:4.0.11", Consumer.ALL),
    /** An older long-term release, for its Bouncy Castle. */
    OLD_QUARKUS("io.quarkus.platform:quarkus-bom:3.27.0", Consumer.ALL),
    QUARKUS("io.quarkus.platform:quarkus-bom:3.40.2", Consumer.ALL),
    WITH_FABRIC8("", Consumer.ALL);

    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final String ALL = "library plugin sigstore junit";
    private static final String VERSION = System.getProperty("pintle.version");
    private static @Nullable Scratch built;

    private final String platform;
    private final String artifacts;

    Consumer(String platform, String artifacts) {
        this.platform = platform;
        this.artifacts = artifacts;
    }

    boolean hasOnlyChart() {
        return !artifacts.equals(ALL);
    }

    String classPath() throws IOException {
        return Files.readString(build().resolve(name() + "/classpath"));
    }

    private static synchronized Path build() throws IOException {
        if (built == null) {
            Scratch folder = Scratch.onDisk();
            Runtime.getRuntime().addShutdownHook(new Thread(folder::close));
            Stream.of(values()).forEach(consumer -> folder.write(consumer.name() + "/pom.xml", consumer.pom()));
            folder.write(
                    "pom.xml",
                    pom(
                            "all",
                            Stream.of(values())
                                    .map(Consumer::name)
                                    .collect(Collectors.joining(
                                            "</module><module>", "<modules><module>", "</module></modules>"))));
            // With this process's variables and settings, since the BOMs have to be downloaded.
            Program.Result result = Programs.at(Path.of(System.getProperty("maven.home"), "bin", "mvn"))
                    .run(new Program.Call(
                            folder.path(),
                            List.of(
                                    "-B",
                                    "-q",
                                    "-Dmaven.repo.local=" + LocalRepository.withThisBuild(ROOT, folder),
                                    "-Dmdep.outputFile=classpath",
                                    "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"),
                            System.getenv(),
                            ""));
            assertThat(result.exit()).as(result.text() + result.err()).isZero();
            built = folder;
        }
        return built.path();
    }

    /** The platform's BOM comes first, so that its versions win. */
    private String pom() {
        String imported = "<type>pom</type><scope>import</scope>";
        StringBuilder dependencies = new StringBuilder();
        for (String artifact : artifacts.split(" ", -1)) {
            dependencies.append(dependency("dev.pintle:pintle-" + artifact + ":", ""));
        }
        if (!hasOnlyChart()) {
            dependencies.append(
                    dependency("org.junit.jupiter:junit-jupiter-api:" + (platform.isEmpty() ? "5.14.5" : ""), ""));
        }
        if (!platform.isEmpty()) {
            dependencies.append(dependency("com.fasterxml.jackson.core:jackson-databind:", ""));
        }
        if (this == WITH_FABRIC8) {
            dependencies
                    .append(
                            dependency(
                                    "io.fabric8:kubernetes-client:8.0.0",
                                    "<exclusions><exclusion><groupId>*</groupId><artifactId>kubernetes-httpclient-vertx-5</artifactId></exclusion></exclusions>"))
                    .append(dependency("io.fabric8:kubernetes-httpclient-jdk:8.0.0", ""));
        }
        return pom(
                name(),
                "<dependencyManagement><dependencies>" + (platform.isEmpty() ? "" : dependency(platform, imported))
                        + dependency("dev.pintle:pintle-bom:" + VERSION, imported)
                        + "</dependencies></dependencyManagement><dependencies>" + dependencies + "</dependencies>");
    }

    private static String dependency(String coordinates, String rest) {
        String[] parts = coordinates.split(":", -1);
        return "<dependency><groupId>" + parts[0] + "</groupId><artifactId>" + parts[1] + "</artifactId>"
                + (parts[2].isEmpty() ? "" : "<version>" + parts[2] + "</version>") + rest + "</dependency>";
    }

    private static String pom(String name, String rest) {
        return "<project><modelVersion>4.0.0</modelVersion><groupId>com.example</groupId><artifactId>" + name
                + "</artifactId><version>1</version><packaging>pom</packaging>" + rest + "</project>";
    }
}
