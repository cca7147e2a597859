package dev.pintle.consumers;

import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The user's local Maven repository, with this build's artifacts in place of any that are installed there. */
final class LocalRepository {
    private static final String VERSION = System.getProperty("pintle.version");

    private LocalRepository() {}

    static Path withThisBuild(Scratch folder) throws IOException {
        Path repository = Files.createDirectory(folder.path().resolve("repository"));
        Path own = Path.of(System.getProperty("pintle.localRepository"));
        linkAllBut("dev", own, repository);
        linkAllBut("pintle", own.resolve("dev"), Files.createDirectory(repository.resolve("dev")));
        install(folder, "pintle-parent", Consumer.ROOT);
        try (Stream<Path> modules = Files.list(Consumer.ROOT)) {
            for (Path module : modules.filter(each -> Files.exists(each.resolve("pom.xml")))
                    .toList()) {
                install(folder, "pintle-" + module.getFileName(), module);
            }
        }
        return repository;
    }

    private static void install(Scratch folder, String artifact, Path module) throws IOException {
        String name = artifact + "-" + VERSION;
        String target = "repository/dev/pintle/" + artifact + "/" + VERSION + "/" + name;
        Path reduced = module.resolve("dependency-reduced-pom.xml");
        folder.write(target + ".pom", Files.readAllBytes(Files.exists(reduced) ? reduced : module.resolve("pom.xml")));
        Path jar = module.resolve("target/" + name + ".jar");
        if (Files.exists(jar)) {
            folder.write(target + ".jar", Files.readAllBytes(jar));
        }
    }

    private static void linkAllBut(String name, Path from, Path to) throws IOException {
        try (Stream<Path> children = Files.list(from)) {
            for (Path child : children.filter(each -> !each.endsWith(name)).toList()) {
                Files.createSymbolicLink(to.resolve(child.getFileName()), child);
            }
        }
    }
}
