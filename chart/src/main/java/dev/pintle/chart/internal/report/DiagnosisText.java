package dev.pintle.chart.internal.report;

import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Lays a diagnosis out for a terminal. The result is a Java string. */
public final class DiagnosisText {
    private static final int WIDTH = 120;
    private static final int CALLS_AT_EACH_END = 4;
    private static final String CUT = "...";

    private final List<String> lines = new ArrayList<>();

    private DiagnosisText() {}

    public static String of(Diagnosis diagnosis) {
        DiagnosisText text = new DiagnosisText();
        text.source(diagnosis.site());
        text.calls(diagnosis.calls());
        text.excerpt(diagnosis.excerpt());
        diagnosis.hints().forEach(hint -> text.lines.add("  hint: " + printable(hint)));
        return String.join("\n", text.lines);
    }

    private void source(Site site) {
        Position position = site.position();
        String line = site.line();
        int column = Math.min(position.column() - 1, line.length());
        String before = tail(printable(line.substring(0, column)), WIDTH * 2 / 3);
        lines.add("  in " + printable(position.toString()));
        lines.add(row(' ', position.line(), head(before + printable(line.substring(column)))));
        lines.add(row(
                ' ',
                "",
                " ".repeat(before.codePoints().map(DiagnosisText::cells).sum()) + "^"));
    }

    private void calls(List<Site> calls) {
        int hidden = calls.size() - 2 * CALLS_AT_EACH_END;
        for (int i = 0; i < calls.size(); i++) {
            if (hidden < 2 || i < CALLS_AT_EACH_END || i >= CALLS_AT_EACH_END + hidden) {
                lines.add("  called from " + printable(calls.get(i).position().toString()));
            } else if (i == CALLS_AT_EACH_END) {
                lines.add("  (" + hidden + " more calls)");
            }
        }
    }

    private void excerpt(Diagnosis.Excerpt excerpt) {
        if (!excerpt.lines().isEmpty()) {
            lines.add("  rendered as");
        }
        excerpt.lines().forEach((number, line) -> {
            if (number > excerpt.lines().firstKey() && !excerpt.lines().containsKey(number - 1)) {
                lines.add(row(' ', CUT, ""));
            }
            lines.add(row(number == excerpt.marked() ? '>' : ' ', number, head(printable(line))));
        });
    }

    private static String row(char mark, Object number, String text) {
        return String.format(Locale.ROOT, "  %c%4s | %s", mark, number, text).stripTrailing();
    }

    /** A tab has no fixed width, and other control characters would steer the terminal. */
    private static String printable(String goString) {
        return GoString.text(goString).replace("\t", "    ").replaceAll("[\\p{Cc}\\p{Cf}]", "");
    }

    private static String head(String text) {
        return text.codePointCount(0, text.length()) <= WIDTH
                ? text
                : text.substring(0, text.offsetByCodePoints(0, WIDTH)) + CUT;
    }

    private static String tail(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : CUT + text.substring(text.offsetByCodePoints(text.length(), -most));
    }

    /** Accents take no cell of their own; East Asian characters and emoji take two. */
    private static int cells(int c) {
        boolean wide = (c >= 0x1100 && c <= 0x115F)
                || (c >= 0x2E80 && c <= 0xA4CF)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xF900 && c <= 0xFAFF)
                || (c >= 0xFF00 && c <= 0xFF60)
                || (c >= 0x1F300 && c <= 0x3FFFF);
        return Character.getType(c) == Character.NON_SPACING_MARK ? 0 : wide ? 2 : 1;
    }
}
