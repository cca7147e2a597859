package dev.pintle.testing.internal.suite;

import dev.pintle.chart.internal.files.Folders;
import dev.pintle.chart.internal.glob.PathPattern;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds files by shell patterns, in which {@code **} stands for any number of folders. */
public record FilePatterns(Path workingFolder) {
    /** The files that a pattern names from a folder, in the order of their names. */
    public List<Path> find(Path folder, String pattern) {
        String start = startOf(pattern);
        String rest = pattern.substring(start.length()).replace(File.separatorChar, '/');
        SortedSet<Path> found = new TreeSet<>();
        // Normalised first, so that .. also leads out of a chart that is an archive.
        collect(
                folder.resolve(start).normalize(),
                Stream.of(rest.split("/", -1)).filter(part -> !part.isEmpty()).toList(),
                found);
        return List.copyOf(found);
    }

    /** The path before the first name that has a wildcard. */
    public static String startOf(String pattern) {
        return pattern.replace(File.separatorChar, '/').replaceFirst("(?s)[^/]*[*?\\[].*", "");
    }

    private void collect(Path path, List<String> parts, Set<Path> found) {
        Budget.checkInterrupt();
        Path real = workingFolder.resolve(path);
        if (parts.isEmpty()) {
            if (Files.isRegularFile(real)) {
                found.add(path.normalize());
            }
        } else if (Files.isDirectory(real)) {
            List<String> rest = parts.subList(1, parts.size());
            boolean isAnyDepth = parts.get(0).equals("**");
            PathPattern name = PathPattern.parse(GoString.of(parts.get(0)));
            if (name == null) {
                throw new Failure("syntax error in pattern " + Quoting.quote(GoString.of(parts.get(0))));
            } else if (isAnyDepth) {
                collect(path, rest.isEmpty() ? List.of("*") : rest, found);
            }
            for (Path child : Folders.children(real)) {
                // A link to a folder is not followed to any depth, since it may lead back up.
                if (isAnyDepth
                        ? Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)
                        : name.matches(GoString.of(child.getFileName().toString()))) {
                    collect(path.resolve(child.getFileName()), isAnyDepth ? parts : rest, found);
                }
            }
        }
    }
}
