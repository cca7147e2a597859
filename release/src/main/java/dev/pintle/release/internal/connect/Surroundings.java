package dev.pintle.release.internal.connect;

import java.io.File;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the process offers to a connection.
 *
 * @param workingFolder absolute
 * @param serviceAccount where a pod's credentials are mounted
 */
public record Surroundings(
        Map<String, String> environment, Path workingFolder, Clock clock, boolean interactive, Path serviceAccount) {
    static final boolean WINDOWS = File.separatorChar == '\\';

    public Surroundings(Map<String, String> environment, Path workingFolder, Clock clock, boolean interactive) {
        this(environment, workingFolder, clock, interactive, Path.of("/var/run/secrets/kubernetes.io/serviceaccount"));
    }

    /** Empty if it is not set. */
    String variable(String name) {
        if (WINDOWS) {
            return environment.entrySet().stream()
                    .filter(variable -> variable.getKey().equalsIgnoreCase(name))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse("");
        }
        return environment.getOrDefault(name, "");
    }

    /** The entries of a list such as {@code PATH}, less the empty ones. */
    List<String> listIn(String variable) {
        List<String> entries = new ArrayList<>();
        for (String entry : variable(variable).split(File.pathSeparator, -1)) {
            if (!entry.isEmpty()) {
                entries.add(entry);
            }
        }
        return entries;
    }

    Path path(String name) {
        return LocalFiles.resolve(workingFolder, name);
    }

    /** Leaves out the environment, which may hold credentials. */
    @Override
    public String toString() {
        return "Surroundings[" + workingFolder + "]";
    }
}
