package dev.pintle.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder for one case. */
public final class Scratch implements AutoCloseable {
    /** Tests make tens of thousands of these, several times faster in memory than on a disk. */
    private static final Path MEMORY = Path.of("/dev/shm");

    private final Path path;

    public Scratch() {
        this(Files.isWritable(MEMORY));
    }

    private Scratch(boolean inMemory) {
        try {
            path = (inMemory ? Files.createTempDirectory(MEMORY, "pintle") : Files.createTempDirectory("pintle"))
                    .toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For more than a container's shared memory holds. */
    public static Scratch onDisk() {
        return new Scratch(false);
    }

    public Path path() {
        return path;
    }

    public Path write(String name, String content) {
        return write(name, content.getBytes(UTF_8));
    }

    public Path write(String name, byte[] content) {
        try {
            Path file = path.resolve(name);
            Files.createDirectories(requireNonNull(file.getParent()));
            return Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try (Stream<Path> all = Files.walk(path)) {
            for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(each);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
