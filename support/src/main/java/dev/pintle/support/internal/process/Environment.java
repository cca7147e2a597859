package dev.pintle.support.internal.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The variables and the working folder that a caller handed in, which need not be those of this process. */
public record Environment(Map<String, String> variables, Path workingFolder) {
    public static final boolean WINDOWS = File.separatorChar == '\\';

    /** Empty if it is not set. */
    public String variable(String name) {
        if (WINDOWS) {
            return variables.entrySet().stream()
                    .filter(variable -> variable.getKey().equalsIgnoreCase(name))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse("");
        }
        return variables.getOrDefault(name, "");
    }

    /** The entries of a list such as {@code PATH}, less the empty ones. */
    public List<String> listIn(String variable) {
        List<String> entries = new ArrayList<>();
        for (String entry : variable(variable).split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                entries.add(entry);
            }
        }
        return entries;
    }

    public Path path(String name) {
        return LocalFiles.resolve(workingFolder, name);
    }

    /**
     * Finds a program by its path or on the {@code PATH}. As in Go, a relative entry there does not count: the working
     * folder may be a chart that nobody has vetted.
     */
    public Optional<Path> executable(String command) {
        boolean isPath = isPath(command);
        for (String folder : isPath ? List.of(workingFolder.toAbsolutePath().toString()) : listIn("PATH")) {
            for (String ending : WINDOWS ? List.of(".com", ".exe", ".bat", ".cmd", "") : List.of("")) {
                Path file = LocalFiles.resolve(path(folder), command + ending);
                if (new File(folder).isAbsolute()
                        && Files.isRegularFile(file)
                        && (isPath || Files.isExecutable(file))) {
                    return Optional.of(file);
                }
            }
        }
        return Optional.empty();
    }

    public static boolean isPath(String command) {
        return command.contains("/") || command.contains(File.separator);
    }

    /** A process with these variables and no others, in the working folder. */
    public ProcessBuilder process(Path executable, List<String> arguments) {
        ProcessBuilder process = new ProcessBuilder(executable.toString())
                .directory(workingFolder.toAbsolutePath().toFile());
        process.command().addAll(arguments);
        process.environment().clear();
        process.environment().putAll(variables);
        return process;
    }

    /** Leaves out the variables, which may hold credentials. */
    @Override
    public String toString() {
        return "Environment[" + workingFolder + "]";
    }
}
