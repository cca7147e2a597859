package dev.pintle.cli.command.diff;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.Colours;
import dev.pintle.cli.output.Formats;
import dev.pintle.release.Difference;
import dev.pintle.release.Difference.Kind;
import dev.pintle.release.Difference.Line;
import dev.pintle.release.Difference.Mark;
import dev.pintle.release.ObjectId;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints differences in the formats of the helm-diff plugin, which scripts and helmfile read. */
final class DiffReport {
    private static final int EXIT_ON_CHANGES = 2;

    private final Services services;
    private final Arguments arguments;
    private final Colours colours;
    private final List<Pattern> suppressedLines;

    /** Fails for a bad flag, and so is made before any work is done. */
    DiffReport(Services services) {
        this.services = services;
        this.arguments = services.arguments();
        this.colours = services.arguments().isOn(DiffFlags.NO_COLOR)
                ? new Colours(false)
                : services.settings().colours(services.invocation().variable("HELM_DIFF_COLOR"));
        this.suppressedLines = arguments.all(DiffFlags.SUPPRESS_LINES).stream()
                .map(DiffReport::pattern)
                .toList();
    }

    /** JSON has to stay JSON, so there the notice goes to standard error. */
    void sayAllIsNew() throws IOException {
        String rule = "*".repeat(20);
        String notice =
                rule + "\n\n\tRelease was not present in Helm.  Diff will show entire contents as new.\n\n" + rule;
        if (arguments.text(DiffFlags.OUTPUT).equals("json")) {
            services.invocation().tell(notice);
        } else {
            services.invocation().print(notice + "\n");
        }
    }

    void print(List<Difference> differences) throws IOException {
        Invocation invocation = services.invocation();
        invocation.print(
                switch (arguments.text(DiffFlags.OUTPUT)) {
                    case "json" -> "[" + joined(differences, this::json, ",") + "]\n";
                    case "simple" -> joined(differences, this::summary, "") + plan(differences);
                    default -> joined(differences, this::details, "");
                });
        if (!differences.isEmpty() && arguments.isOn(DiffFlags.EXIT_CODE)) {
            invocation.out().flush();
            throw new CommandException(
                    "identified at least one change, exiting with non-zero exit code (detailed-exitcode parameter enabled)",
                    EXIT_ON_CHANGES);
        }
    }

    private String details(Difference difference) {
        String kind = difference.object().kind();
        String heading = title(difference.object())
                + (difference.kind() == Kind.CHANGED ? " has " : " has been ")
                + verb(difference.kind());
        if (isSuppressed(kind)) {
            return colours.changed(heading + ":") + "\n"
                    + colours.changed("+ Changes suppressed on sensitive content of type " + kind) + "\n";
        }
        List<Line> lines = difference.lines().stream()
                .filter(line -> suppressedLines.stream()
                        .noneMatch(pattern -> pattern.matcher(line.text()).find()))
                .toList();
        return lines.stream().allMatch(line -> line.mark() == Mark.KEPT)
                ? colours.changed(heading + ", but diff is empty after suppression.") + "\n"
                : colours.changed(heading + ":") + "\n" + withContext(lines);
    }

    private boolean isSuppressed(String kind) {
        return arguments.all(DiffFlags.SUPPRESS).stream().anyMatch(kind::equalsIgnoreCase)
                || (kind.equals("Secret") && arguments.isOn(DiffFlags.SUPPRESS_SECRETS));
    }

    private String withContext(List<Line> lines) {
        int wanted = arguments.integer(DiffFlags.CONTEXT, -1);
        int context = wanted < 0 ? lines.size() : Math.min(wanted, lines.size());
        BitSet shown = new BitSet();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).mark() != Mark.KEPT) {
                shown.set(Math.max(shown.length(), i - context), i + context + 1);
            }
        }
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            if (shown.get(i)) {
                out.append(marked(lines.get(i))).append('\n');
            } else if (i == 0 || shown.get(i - 1)) {
                out.append("...\n");
            }
        }
        return out.toString();
    }

    private String marked(Line line) {
        return switch (line.mark()) {
            case KEPT -> line.text().isEmpty() ? "" : "  " + line.text();
            case REMOVED -> colours.removed("- " + line.text());
            case ADDED -> colours.added("+ " + line.text());
        };
    }

    private String summary(Difference difference) {
        String text = title(difference.object()) + " to be " + verb(difference.kind()) + ".";
        return switch (difference.kind()) {
            case CHANGED -> colours.changed(text) + "\n";
            case REMOVED -> colours.removed(text) + "\n";
            case ADDED -> colours.added(text) + "\n";
        };
    }

    private static String plan(List<Difference> differences) {
        Function<Kind, Long> count = kind -> differences.stream()
                .filter(difference -> difference.kind() == kind)
                .count();
        return "Plan: " + count.apply(Kind.ADDED) + " to add, " + count.apply(Kind.CHANGED) + " to change, "
                + count.apply(Kind.REMOVED) + " to destroy.\n";
    }

    private String json(Difference difference) {
        ObjectId object = difference.object();
        String change =
                switch (difference.kind()) {
                    case CHANGED -> "MODIFY";
                    case REMOVED -> "REMOVE";
                    case ADDED -> "ADD";
                };
        return "{\n  \"api\": " + Formats.json(api(object))
                + ",\n  \"kind\": " + Formats.json(object.kind())
                + ",\n  \"namespace\": " + Formats.json(namespace(object))
                + ",\n  \"name\": " + Formats.json(object.name())
                + ",\n  \"change\": \"" + change + "\"\n}";
    }

    private String title(ObjectId object) {
        return namespace(object) + ", " + object.name() + ", " + object.kind() + " (" + api(object) + ")";
    }

    /** As in helm-diff, even an object that has no namespace is listed under the release's. */
    private String namespace(ObjectId object) {
        return object.namespace().isEmpty() ? services.namespace() : object.namespace();
    }

    /** The group or, for the core group, the version. */
    private static String api(ObjectId object) {
        return object.apiVersion().replaceFirst("/.*", "");
    }

    private static String verb(Kind kind) {
        return switch (kind) {
            case CHANGED -> "changed";
            case REMOVED -> "removed";
            case ADDED -> "added";
        };
    }

    private static String joined(List<Difference> differences, Function<Difference, String> text, String separator) {
        return differences.stream().map(text).collect(Collectors.joining(separator));
    }

    private static Pattern pattern(String expression) {
        try {
            return Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw new CommandException(
                    "invalid argument \"" + expression + "\" for \"" + DiffFlags.SUPPRESS_LINES.spelling() + "\" flag: "
                            + e.getDescription(),
                    e);
        }
    }
}
