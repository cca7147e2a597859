package dev.pintle.testbed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The user's local Maven repository, with this build's artifacts in place of any that are installed there. */
public final class LocalRepository {
    private LocalRepository() {}

    /** Makes it in the folder {@code repository}, of links. The system property {@code pintle.localRepository} names the user's. */
    public static Path withThisBuild(Path checkout, Scratch folder) throws IOException {
        Path repository = Files.createDirectory(folder.path().resolve("repository"));
        Path own = Path.of(System.getProperty("pintle.localRepository"));
        linkAllBut("dev", own, repository);
        linkAllBut("pintle", own.resolve("dev"), Files.createDirectory(repository.resolve("dev")));
        CheckoutRepository.write(checkout, repository);
        return repository;
    }

    private static void linkAllBut(String name, Path from, Path to) throws IOException {
        try (Stream<Path> children = Files.isDirectory(from) ? Files.list(from) : Stream.empty()) {
            for (Path child : children.filter(each -> !each.endsWith(name)).toList()) {
                Files.createSymbolicLink(to.resolve(child.getFileName()), child);
            }
        }
    }
}
