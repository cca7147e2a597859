package dev.pintle.gotemplate.internal.text;

import dev.pintle.gotemplate.internal.budget.Memory;

/** Go's escaping for HTML, JavaScript and URLs. */
public final class Escapes {
    private Escapes() {}

    public static String html(String text) {
        Memory.need(2.0 * "&amp;".length() * text.length());
        return text.replace("&", "&amp;")
                .replace("\"", "&#34;")
                .replace("'", "&#39;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\0", GoString.ofRune(GoString.REPLACEMENT));
    }

    public static String javaScript(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i += GoString.widthAt(text, i)) {
            GoString.checkGrowthAt(i, out);
            int rune = GoString.runeAt(text, i);
            if ("\\'\"".indexOf(rune) >= 0) {
                out.append('\\').append((char) rune);
            } else if ("<>&=".indexOf(rune) >= 0 || (rune != 0x7F && !Runes.isPrintable(rune))) {
                out.append("\\u").append(Runes.upperHex(rune, 4));
            } else {
                out.append(text, i, i + GoString.widthAt(text, i));
            }
        }
        return out.toString();
    }

    public static String query(String text) {
        return percent(text, " ").replace(' ', '+');
    }

    /** Percent-encodes every byte but letters, digits, {@code -_.~} and those in {@code kept}. */
    public static String percent(String text, String kept) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            GoString.checkGrowthAt(i, out);
            char b = text.charAt(i);
            if (isUnreserved(b) || kept.indexOf(b) >= 0) {
                out.append(b);
            } else {
                out.append('%').append(Runes.upperHex(b, 2));
            }
        }
        return out.toString();
    }

    public static boolean isUnreserved(int b) {
        return Runes.isAsciiLetter(b) || Runes.isAsciiDigit(b) || "-_.~".indexOf(b) >= 0;
    }
}
