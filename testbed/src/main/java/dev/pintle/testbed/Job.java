package dev.pintle.testbed;

import java.util.List;
import java.util.Map;

/** Files, and a command to run among them. */
public record Job(Map<String, String> files, List<String> arguments) {
    public Program.Result runWith(Program program) {
        try (Scratch scratch = new Scratch()) {
            files.forEach(scratch::write);
            return program.run(Program.Call.in(scratch.path(), arguments));
        }
    }
}
