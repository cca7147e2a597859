package dev.pintle.cli.output;

import dev.pintle.cli.core.Flag;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Helm's tables: every cell is padded to its column's width on the screen, and a tab stands between two. */
public final class TabTable {
    public static final Flag WIDTH =
            Flag.of("max-col-width", Flag.Type.COUNT, "Where cells are cut, or 0 for nowhere; 50 by default");

    private static final String ELLIPSIS = "...";

    private TabTable() {}

    public static String of(List<List<String>> rows) {
        return of(rows, 0);
    }

    /** Cells are cut at the widest, unless that is zero. */
    public static String of(List<List<String>> rows, int widest) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                for (String line : lines(row.get(i))) {
                    widths[i] = Math.min(
                            Math.max(widths[i], ScreenWidth.of(line)), widest == 0 ? Integer.MAX_VALUE : widest);
                }
            }
        }
        return rows.stream().map(row -> row(row, widths)).collect(Collectors.joining("\n", "", "\n"));
    }

    /** A cell of several lines is cut as if it were one, and then spread over several lines of the table. */
    private static String row(List<String> cells, int[] widths) {
        List<List<String>> columns = IntStream.range(0, widths.length)
                .mapToObj(i -> lines(fitted(cells.get(i), widths[i])))
                .toList();
        int height = columns.stream().mapToInt(List::size).max().orElse(0);
        return IntStream.range(0, height)
                .mapToObj(line -> IntStream.range(0, widths.length)
                        .mapToObj(i -> line < columns.get(i).size()
                                ? (columns.get(i).size() == 1
                                        ? columns.get(i).get(0)
                                        : fitted(columns.get(i).get(line), widths[i]))
                                : " ".repeat(Math.max(1, widths[i])))
                        .collect(Collectors.joining("\t")))
                .collect(Collectors.joining("\n"));
    }

    private static String fitted(String text, int width) {
        int spare = width - ScreenWidth.of(text);
        if (spare >= 0) {
            return text + " ".repeat(spare);
        }
        int end = 0;
        int used = 0;
        do {
            used += ScreenWidth.of(text.codePointAt(end));
            end = text.offsetByCodePoints(end, 1);
        } while (used < width - ELLIPSIS.length());
        return text.substring(0, end) + ELLIPSIS;
    }

    private static List<String> lines(String text) {
        return List.of(text.split("\n", -1));
    }
}
