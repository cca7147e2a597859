package dev.pintle.cli.command.diff;

import dev.pintle.cli.output.Colours;
import dev.pintle.release.Difference.Kind;
import dev.pintle.release.Difference.Line;
import dev.pintle.release.Difference.Mark;
import dev.pintle.release.KeepReason;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/**
 * The outputs for people: {@code diff} and {@code simple}.
 *
 * @param context how many lines stay around a change; all if it is negative
 */
record TextOutput(Colours colours, Suppression suppression, int context) {
    String diff(List<DiffEntry> entries) {
        return byRelease(entries, this::details);
    }

    String simple(List<DiffEntry> entries) {
        Function<Kind, Long> count = kind -> entries.stream()
                .filter(entry -> entry.difference().kind() == kind)
                .count();
        return byRelease(entries, this::summary) + "Plan: " + count.apply(Kind.ADDED) + " to add, "
                + count.apply(Kind.CHANGED) + " to change, " + count.apply(Kind.REMOVED) + " to destroy.\n";
    }

    private String byRelease(List<DiffEntry> entries, Function<DiffEntry, String> text) {
        StringBuilder out = new StringBuilder();
        String previous = "";
        for (DiffEntry entry : entries) {
            String release = entry.release().isEmpty() ? "" : entry.releaseNamespace() + "/" + entry.release();
            if (!release.equals(previous)) {
                out.append(colours.heading("Release " + release + ":")).append('\n');
            }
            out.append(text.apply(entry));
            previous = release;
        }
        return out.toString();
    }

    private String details(DiffEntry entry) {
        Kind kind = entry.difference().kind();
        if (kind == Kind.KEPT) {
            return summary(entry);
        }
        String heading = title(entry) + (kind == Kind.CHANGED ? " has " : " has been ") + verb(kind);
        if (suppression.hidesKind(entry.kind())) {
            return colours.changed(heading + ":") + "\n"
                    + colours.changed("+ Changes suppressed on sensitive content of type " + entry.kind()) + "\n";
        }
        List<Line> lines = entry.difference().lines().stream()
                .filter(line -> !suppression.hidesLine(line.text()))
                .toList();
        return lines.stream().allMatch(line -> line.mark() == Mark.KEPT)
                ? colours.changed(heading + ", but diff is empty after suppression.") + "\n"
                : colours.changed(heading + ":") + "\n" + withContext(lines);
    }

    private String withContext(List<Line> lines) {
        int around = context < 0 ? lines.size() : Math.min(context, lines.size());
        BitSet shown = new BitSet();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).mark() != Mark.KEPT) {
                shown.set(Math.max(shown.length(), i - around), i + around + 1);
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

    private String summary(DiffEntry entry) {
        String text = title(entry) + " to be " + verb(entry.difference().kind()) + ".";
        return switch (entry.difference().kind()) {
            case CHANGED -> colours.changed(text) + "\n";
            case REMOVED -> colours.removed(text) + "\n";
            case ADDED -> colours.added(text) + "\n";
            case KEPT ->
                title(entry) + " leaves the release, but is kept: "
                        + why(entry.difference().keepReason().orElseThrow()) + ".\n";
        };
    }

    private static String title(DiffEntry entry) {
        return entry.namespace() + ", " + entry.name() + ", " + entry.kind() + " (" + entry.api() + ")";
    }

    private static String verb(Kind kind) {
        return switch (kind) {
            case CHANGED -> "changed";
            case REMOVED -> "removed";
            case ADDED -> "added";
            case KEPT -> "kept";
        };
    }

    private static String why(KeepReason reason) {
        return switch (reason) {
            case HOLDS_DATA -> "it holds data, which only --delete-data deletes";
            case RESOURCE_POLICY -> "its resource policy is keep";
            case HOLDS_KEPT_OBJECT -> "deleting it would delete an object that is kept";
            case ADOPTED -> "it was there before the failed revision that adopted it";
            case NOT_OWNED -> "it is no longer this release's";
        };
    }
}
