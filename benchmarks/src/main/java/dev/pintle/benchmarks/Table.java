package dev.pintle.benchmarks;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** A Markdown table that is printed row by row, so that a long run shows its progress. */
final class Table {
    private static final double MEGABYTE = 1e6;

    private final PrintStream out;

    private Table(PrintStream out) {
        this.out = out;
    }

    static Table start(PrintStream out, String title, List<String> headings) {
        out.print("\n## " + title + "\n\n");
        Table table = new Table(out);
        table.row(headings.toArray(String[]::new));
        out.println("|---".repeat(headings.size()) + "|");
        return table;
    }

    void row(String... cells) {
        out.println("| " + String.join(" | ", cells) + " |");
    }

    static String time(double seconds) {
        return seconds < 1 ? digits(seconds * 1000) + " ms" : digits(seconds) + " s";
    }

    static String memory(double bytes) {
        return digits(bytes / MEGABYTE) + " MB";
    }

    static String ratio(double ratio) {
        return digits(ratio) + "×";
    }

    /** The target, and whether it holds. */
    static String verdict(String target, boolean isMet) {
        return target + (isMet ? ": met" : ": MISSED");
    }

    private static String digits(double number) {
        return String.format(Locale.ROOT, number < 10 ? "%.2f" : number < 100 ? "%.1f" : "%.0f", number);
    }
}
