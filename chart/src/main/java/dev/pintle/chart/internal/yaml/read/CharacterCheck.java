package dev.pintle.chart.internal.yaml.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;

/** Checks that a YAML text is UTF-8 and has no control characters, even in comments. */
final class CharacterCheck {
    private static final int MAX_RUNE_BYTES = 4;

    private CharacterCheck() {}

    static void require(byte[] text) {
        int index = ByteClass.find(text, 0, ByteClass.UNUSUAL);
        while (index < text.length) {
            Budget.checkpoint();
            String bytes = new String(text, index, Math.min(MAX_RUNE_BYTES, text.length - index), ISO_8859_1);
            if (!startsPrintably(bytes)) {
                Position at = new Source("", GoString.of(text)).position(index);
                throw YamlError.converting("yaml: " + describe(bytes), at.line() - 1, at.column() - 1);
            }
            index = ByteClass.find(text, index + GoString.widthAt(bytes, 0), ByteClass.UNUSUAL);
        }
    }

    private static boolean startsPrintably(String bytes) {
        int rune = GoString.runeAt(bytes, 0);
        return !GoString.isInvalidAt(bytes, 0) && (rune >= 0xA0 || rune == 0x85) && rune != 0xFFFE && rune != 0xFFFF;
    }

    private static String describe(String bytes) {
        char lead = bytes.charAt(0);
        if (!GoString.isInvalidAt(bytes, 0)) {
            return "control characters are not allowed";
        } else if (lead < 0xC0 || lead > 0xF7) {
            return "invalid leading UTF-8 octet";
        }
        return (lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4) > bytes.length()
                ? "incomplete UTF-8 octet sequence"
                : "invalid trailing UTF-8 octet";
    }
}
