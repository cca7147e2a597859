package dev.pintle.testbed.twins;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.loopback.Background;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One program's side of a scenario: a folder, and a {@link World}. */
final class Seat implements AutoCloseable {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");
    private static final Pattern VARIABLE = Pattern.compile("\\$([A-Z]{2,})");

    private final World world;
    private final Program program;
    private final Scratch folder = new Scratch();
    private final List<String> queuedActions = new ArrayList<>();

    /** What a command printed, and the snapshot after it. */
    record Outcome(Program.Result result, List<String> snapshot) {}

    Seat(World world, Program program) {
        this.world = world;
        this.program = program;
    }

    Program program() {
        return program;
    }

    void write(String name, String content) {
        folder.write(name, expand(content));
    }

    void perform(String action) {
        world.perform(expand(action), folder.path());
    }

    void performDuringNextCommand(String action) {
        queuedActions.add(action);
    }

    Outcome runAndObserve(Program runner, String command, List<String> errorPhrases) {
        var meanwhile = Background.call(() -> {
            queuedActions.forEach(this::perform);
            queuedActions.clear();
            return true;
        });
        Program.Result result = run(runner, command);
        if (!result.failed()) {
            meanwhile.join();
        }
        return new Outcome(result, world.snapshot(folder.path(), errorPhrases));
    }

    Program.Result run(Program runner, String command) {
        List<String> words = new ArrayList<>(WORD.matcher(expand(command))
                .results()
                .map(word -> requireNonNullElse(word.group(1), word.group()))
                .toList());
        Map<String, String> environment =
                new HashMap<>(Program.Call.in(folder.path(), words).environment());
        environment.putAll(world.environment());
        while (words.get(0).matches("[A-Z_]+=.*")) {
            String[] variable = words.remove(0).split("=", 2);
            environment.put(variable[0], variable[1]);
        }
        Program.Result result = runner.run(new Program.Call(folder.path(), words, environment, ""));
        // Helm names a file as it was given, and Pintle, which is called from another folder, may name it in full.
        return new Program.Result(result.exit(), result.out().replace(folder.path() + "/", ""), result.err());
    }

    private String expand(String text) {
        return VARIABLE.matcher(text)
                .replaceAll(match ->
                        Matcher.quoteReplacement(world.valueOf(match.group(1)).toString()));
    }

    @Override
    public void close() {
        try (folder) {
            world.close();
        }
    }
}
