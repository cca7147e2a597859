package dev.pintle.testbed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** The switch that writes Helm's answers into the case files: {@code -Dpintle.record}. */
final class Recording {
    private Recording() {}

    /** The lines of a case file, after recording it afresh if that was asked for. */
    static List<String> lines(Path file, BiFunction<List<String>, Program, List<String>> recorder) {
        try {
            List<String> lines = Files.readAllLines(file);
            String wanted = System.getProperty("pintle.record");
            if (wanted != null
                    && (wanted.equals("true")
                            || Pattern.compile(wanted).matcher(file.toString()).find())) {
                lines = recorder.apply(lines, Programs.helm());
                Files.writeString(file, String.join("\n", lines) + "\n");
            }
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
