package dev.pintle.testing.internal.validate;

import dev.pintle.chart.Location;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A finding as CI services take one. Its texts are Java strings.
 *
 * @param anchor a file that exists, with line 0 if it stands for the whole file; null if there is none
 */
public record Annotation(
        Level level, String rule, String text, @Nullable Location anchor) {
    /** The names are SARIF's. */
    public enum Level {
        NOTE,
        WARNING,
        ERROR
    }

    /** Puts the annotation on the first of the places that is a file. If that is not the first of all, the text names that one. */
    public static Annotation at(List<Location> places, SourceFiles files, Level level, String rule, String text) {
        Location anchor = files.anchor(places).orElse(null);
        boolean isElsewhere = !places.isEmpty() && !places.get(0).equals(anchor);
        return new Annotation(level, rule, isElsewhere ? places.get(0).withoutColumn() + ": " + text : text, anchor);
    }

    /** One workflow command of GitHub Actions. Whatever the texts hold, it is one line. */
    public String toGitHubCommand() {
        String place = anchor == null
                ? ""
                : "file=" + property(anchor.file()) + "," + (anchor.line() > 0 ? "line=" + anchor.line() + "," : "");
        String command = level == Level.NOTE ? "notice" : level.name().toLowerCase(Locale.ROOT);
        return "::" + command + " " + place + "title=" + property(rule) + "::" + data(text) + "\n";
    }

    /** The runner also knows an older form of command, which may start anywhere in a line. */
    private static String data(String text) {
        return text.replace("%", "%25")
                .replace("\r", "%0D")
                .replace("\n", "%0A")
                .replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ")
                .replace("##[", "## [");
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
