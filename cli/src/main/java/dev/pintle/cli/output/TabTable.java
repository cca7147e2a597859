package dev.pintle.cli.output;

import dev.pintle.cli.core.Flag;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Helm's tables: every cell is padded to its column's width on the screen, and a tab stands between two. */
public final class TabTable {
    public static final Flag WIDTH =
            Flag.of("max-col-width", Flag.Type.COUNT, "Where cells are cut, or 0 for nowhere; 50 by default");

    private static final String ELLIPSIS = "...";

    private static final Pattern COLOUR = Pattern.compile("\033\\[\\d+m");

    /** The first and last character of each block that Unicode calls wide: East Asian scripts and emoji. */
    private static final int[] WIDE = {
        0x1100, 0x115F, 0x231A, 0x231B, 0x23E9, 0x23EC, 0x2614, 0x2615, 0x26A1, 0x26A1, 0x26D4, 0x26D4, 0x2705, 0x2705,
        0x2728, 0x2728, 0x274C, 0x274C, 0x2753, 0x2755, 0x2757, 0x2757, 0x2B50, 0x2B50, 0x2E80, 0x303E, 0x3041, 0xA4CF,
        0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F, 0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x1F300, 0x1F64F, 0x1F680,
        0x1F6FF, 0x1F7E0, 0x1F7EB, 0x1F90C, 0x1F9FF, 0x1FA70, 0x1FAFF, 0x20000, 0x3FFFD
    };

    private TabTable() {}

    public static String of(List<List<String>> rows) {
        return of(rows, 0);
    }

    /** A table whose cells are cut at the given width, unless that is zero. */
    public static String of(List<List<String>> rows, int widest) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                for (String line : lines(row.get(i))) {
                    widths[i] = Math.min(Math.max(widths[i], widthOf(line)), widest == 0 ? Integer.MAX_VALUE : widest);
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
        int spare = width - widthOf(text);
        if (spare >= 0) {
            return text + " ".repeat(spare);
        }
        int end = 0;
        int used = 0;
        do {
            used += widthOf(text.codePointAt(end));
            end = text.offsetByCodePoints(end, 1);
        } while (used < width - ELLIPSIS.length());
        return text.substring(0, end) + ELLIPSIS;
    }

    private static List<String> lines(String text) {
        return List.of(text.split("\n", -1));
    }

    /** How many columns of a terminal the text takes. */
    private static int widthOf(String text) {
        return COLOUR.matcher(text)
                .replaceAll("")
                .codePoints()
                .map(TabTable::widthOf)
                .sum();
    }

    private static int widthOf(int character) {
        int type = Character.getType(character);
        if (type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.NON_SPACING_MARK
                || type == Character.ENCLOSING_MARK) {
            return 0;
        }
        for (int i = 0; i < WIDE.length && character >= WIDE[i]; i += 2) {
            if (character <= WIDE[i + 1]) {
                return 2;
            }
        }
        return 1;
    }
}
