package dev.pintle.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lays out the checkout's poms and jars as {@code mvn install} would, but in a folder of the caller's. It is the one
 * place that knows which files are published. It needs only the JDK, so a script can run its source:
 *
 * <pre>java CheckoutRepository.java CHECKOUT REPOSITORY</pre>
 */
public final class CheckoutRepository {
    private static final Pattern PARENT = Pattern.compile("(?s)<parent>.*?</parent>");

    private CheckoutRepository() {}

    public static void main(String[] arguments) throws IOException {
        write(Path.of(arguments[0]), Path.of(arguments[1]));
    }

    /** Each folder with a pom is a module. One that has not been packaged gives only its pom. */
    public static void write(Path checkout, Path repository) throws IOException {
        String version = first("version", checkout.resolve("pom.xml"));
        try (Stream<Path> folders = Files.walk(checkout, 1)) {
            for (Path module : folders.filter(folder -> Files.exists(folder.resolve("pom.xml")))
                    .toList()) {
                String artifact = first("artifactId", module.resolve("pom.xml"));
                String name = artifact + "-" + version;
                Path folder = Files.createDirectories(repository.resolve("dev/pintle/" + artifact + "/" + version));
                // A jar that holds its libraries is published with a pom that no longer names them.
                Path reduced = module.resolve("dependency-reduced-pom.xml");
                Files.copy(
                        Files.exists(reduced) ? reduced : module.resolve("pom.xml"),
                        folder.resolve(name + ".pom"),
                        StandardCopyOption.REPLACE_EXISTING);
                Path jar = module.resolve("target/" + name + ".jar");
                if (Files.exists(jar)) {
                    Files.copy(jar, folder.resolve(name + ".jar"), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }

    /** A pom's own element of that name comes before those of its dependencies. */
    private static String first(String element, Path pom) throws IOException {
        return Pattern.compile("<" + element + ">([^<]+)<")
                .matcher(PARENT.matcher(Files.readString(pom)).replaceFirst(""))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
