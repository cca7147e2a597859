package dev.pintle.cli.jvmcache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pintle.cli.core.Invocation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Runs the usual commands, so that the {@link JvmCache} gets their classes. They know of nothing but a scratch folder and
 * a {@link TrainingServer}. The commands and their files are in {@code training.txt}.
 */
public final class Training {
    public static final String TASK = "train";

    private Training() {}

    /** Runs the commands, and returns the exit code. The invocation's arguments are the server's address and the name of the list
     * of commands. Its working folder is the one that the server was given. */
    public static int run(Invocation invocation, ToIntFunction<Invocation> commandLine) {
        try {
            Path folder = invocation.workingFolder().toAbsolutePath();
            writeFiles(folder, invocation.arguments().get(0));
            for (String line :
                    Files.readAllLines(folder.resolve(invocation.arguments().get(1)))) {
                run(line, folder, invocation, commandLine);
            }
            // Every real command ends with this look at its cache. Here there is none, so it only loads the classes.
            JvmCacheMaker.startIfNeeded(invocation.clock());
            new JvmCache(folder, "", folder, folder).isReady();
            return 0;
        } catch (IOException e) {
            invocation.tell("Error: " + e.getMessage());
            return 1;
        }
    }

    private static void writeFiles(Path folder, String server) throws IOException {
        try (InputStream all = requireNonNull(Training.class.getResourceAsStream("training.txt"))) {
            String[] parts = new String(all.readAllBytes(), UTF_8)
                    .replace("SERVER", server)
                    .split("(?m)^=== ", -1);
            for (String part : List.of(parts).subList(1, parts.length)) {
                String[] nameAndText = part.split("\n", 2);
                Path file = folder.resolve(nameAndText[0]);
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.writeString(file, nameAndText[1]);
            }
        }
    }

    private static void run(String line, Path folder, Invocation outer, ToIntFunction<Invocation> commandLine)
            throws IOException {
        boolean shouldFail = line.startsWith("! ");
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        int exitCode = commandLine.applyAsInt(new Invocation(
                "pintle",
                List.of(line.substring(shouldFail ? 2 : 0).split(" ", -1)),
                environment(folder),
                folder,
                outer.clock(),
                InputStream.nullInputStream(),
                printed,
                new PrintStream(printed, true, UTF_8),
                outer.host()));
        if (shouldFail == (exitCode == 0)) {
            throw new IOException(
                    "the training's `" + line + "` exited with " + exitCode + ": " + printed.toString(UTF_8));
        }
    }

    private static Map<String, String> environment(Path folder) {
        Map<String, String> environment = new HashMap<>();
        for (String variable : List.of("HOME", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME")) {
            environment.put(variable, folder.resolve("home").toString());
        }
        environment.put("KUBECONFIG", folder.resolve("kubeconfig").toString());
        return environment;
    }
}
