package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.Base64;

/** Base64 and base32. Sprig returns a decoding error as the result, so the offsets in the errors are Go's. */
public final class BaseCodecs {
    private static final String BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

    private BaseCodecs() {}

    public static String encode64(String bytes) {
        return Base64.getEncoder().encodeToString(GoString.bytes(bytes));
    }

    /** Needs the padding, and skips line breaks. */
    public static String decode64(String text) {
        int symbols = 0;
        int i = skipBreaks(text, 0);
        for (; i < text.length() && isBase64(text.charAt(i)); i = skipBreaks(text, i + 1)) {
            GoString.checkpointAt(symbols++);
        }
        int inLastGroup = symbols % 4;
        if (i == text.length() && inLastGroup != 0) {
            throw illegal(64, i - inLastGroup);
        } else if (i < text.length()) {
            checkPadding64(text, i, inLastGroup);
        }
        return GoString.of(Base64.getDecoder().decode(withoutBreaks(text)));
    }

    private static void checkPadding64(String text, int start, int inLastGroup) {
        if (text.charAt(start) != '=' || inLastGroup < 2) {
            throw illegal(64, start);
        }
        int next = skipBreaks(text, start + 1);
        if (inLastGroup == 2) {
            if (!text.startsWith("=", next)) {
                throw illegal(64, next == text.length() ? next : next - 1);
            }
            next = skipBreaks(text, next + 1);
        }
        if (next < text.length()) {
            throw illegal(64, next);
        }
    }

    static String encode32(String bytes) {
        StringBuilder out = new StringBuilder();
        for (long bit = 0; bit < bytes.length() * 8L; bit += 5) {
            int index = (int) (bit / 8);
            GoString.checkGrowthAt(index, out);
            int window = (bytes.charAt(index) << 8) | (index + 1 < bytes.length() ? bytes.charAt(index + 1) : 0);
            out.append(BASE32.charAt((window >> (11 - (int) (bit % 8))) & 31));
        }
        return out + "=".repeat(-out.length() & 7);
    }

    static String decode32(String wrapped) {
        String text = withoutBreaks(wrapped);
        StringBuilder out = new StringBuilder();
        int window = 0;
        int i = 0;
        for (; i < text.length() && BASE32.indexOf(text.charAt(i)) >= 0; i++) {
            GoString.checkpointAt(i);
            window = (window << 5) | BASE32.indexOf(text.charAt(i));
            int spare = (i % 8 + 1) * 5 % 8;
            if (spare < 5) {
                out.append((char) ((window >> spare) & 0xFF));
            }
        }
        if (i == text.length() && i % 8 != 0) {
            throw illegal(32, i - i % 8);
        } else if (i < text.length()) {
            checkPadding32(text, i);
        }
        return out.toString();
    }

    private static void checkPadding32(String text, int start) {
        int inLastGroup = start % 8;
        int groupEnd = start - inLastGroup + 8;
        if (text.charAt(start) != '=' || inLastGroup < 2 || text.length() - start > 8) {
            throw illegal(32, start);
        } else if (text.length() < groupEnd) {
            throw illegal(32, text.length());
        }
        for (int i = start; i < groupEnd; i++) {
            if (text.charAt(i) != '=') {
                throw illegal(32, i - 1);
            }
        }
        if (inLastGroup == 3 || inLastGroup == 6) {
            throw illegal(32, start);
        }
    }

    private static boolean isBase64(char c) {
        return Runes.isAsciiLetter(c) || Runes.isAsciiDigit(c) || c == '+' || c == '/';
    }

    private static int skipBreaks(String text, int from) {
        int i = from;
        while (i < text.length() && (text.charAt(i) == '\n' || text.charAt(i) == '\r')) {
            i++;
        }
        return i;
    }

    private static String withoutBreaks(String text) {
        return text.replace("\n", "").replace("\r", "");
    }

    private static GoError illegal(int base, int offset) {
        return new GoError("illegal base" + base + " data at input byte " + offset);
    }
}
