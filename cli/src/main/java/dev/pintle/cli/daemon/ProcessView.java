package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.StringJoiner;

/** What Linux says of a process's view of the system, and of its rights. Where there is no {@code /proc}, both are empty. */
final class ProcessView {
    private static final List<String> RIGHTS =
            List.of("Uid:", "Gid:", "Groups:", "CapEff:", "NoNewPrivs:", "Seccomp:", "Seccomp_filters:");

    /** The limits that can fail a command. That on open files is left out, since a JVM raises its own. */
    private static final List<String> LIMITS =
            List.of("Max cpu time", "Max file size", "Max data size", "Max address space");

    private ProcessView() {}

    /** Text that differs between this process and one in another container, or on another machine. */
    static String surroundings() {
        StringJoiner view = new StringJoiner("\n").add(read(Path.of("/proc/sys/kernel/random/boot_id")));
        for (String part : List.of("root", "ns/mnt", "ns/net", "ns/pid", "ns/user")) {
            try {
                view.add(String.valueOf(Files.getAttribute(Path.of("/proc/self", part), "fileKey")));
            } catch (IOException noSuchPart) {
                view.add("");
            }
        }
        return view.toString();
    }

    /** Text that differs between two processes of which one may open a file, or use a resource, that the other may not. */
    static String rights(long pid) {
        Path process = Path.of("/proc", Long.toString(pid));
        return lines(process.resolve("status"), RIGHTS)
                + lines(process.resolve("limits"), LIMITS)
                + read(process.resolve("attr/current"));
    }

    /** In mebibytes. */
    static OptionalLong residentMemory(long pid) {
        String kibibytes = lines(Path.of("/proc", Long.toString(pid), "status"), List.of("VmRSS:"))
                .replaceAll("\\D", "");
        return kibibytes.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(kibibytes) >> 10);
    }

    private static String lines(Path file, List<String> fields) {
        String text = read(file);
        StringBuilder lines = new StringBuilder();
        for (String field : fields) {
            int start = text.indexOf("\n" + field);
            if (start >= 0) {
                lines.append(text, start, text.indexOf('\n', start + 1));
            }
        }
        return lines.toString();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
