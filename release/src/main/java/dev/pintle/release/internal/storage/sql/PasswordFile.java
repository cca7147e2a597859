package dev.pintle.release.internal.storage.sql;

import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * PostgreSQL's {@code .pgpass}, whose lines are {@code host:port:database:user:password}. The driver's own reader finds the
 * file by the process's environment and system properties, so it cannot serve a caller that hands in its own.
 */
final class PasswordFile {
    private static final Pattern LINE = Pattern.compile("((?:[^:\\\\]++|\\\\.)*+):".repeat(4) + "(.*)");

    private PasswordFile() {}

    /** The password of the first line that matches host, port, database and user, or empty. A file that others may use counts as none. */
    static String lookUp(String file, List<String> wanted) {
        try {
            return !Files.isRegularFile(Path.of(file)) || isShared(Path.of(file))
                    ? ""
                    : Files.readString(Path.of(file))
                            .replace("\uFEFF", "")
                            .lines()
                            .map(LINE::matcher)
                            .filter(line -> line.matches() && isFor(line, wanted))
                            .map(line -> ConnectionString.unescaped(line.group(5)))
                            .findFirst()
                            .orElse("");
        } catch (IOException e) {
            throw new OperationFailure("cannot read the password file " + file, e);
        }
    }

    private static boolean isFor(Matcher line, List<String> wanted) {
        return IntStream.range(0, wanted.size())
                .allMatch(i -> line.group(i + 1).equals("*")
                        || ConnectionString.unescaped(line.group(i + 1)).equals(wanted.get(i)));
    }

    private static boolean isShared(Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        return view != null
                && view.readAttributes().permissions().stream()
                        .anyMatch(right -> !right.name().startsWith("OWNER"));
    }
}
