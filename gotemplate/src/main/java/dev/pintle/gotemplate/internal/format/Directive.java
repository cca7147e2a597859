package dev.pintle.gotemplate.internal.format;

import dev.pintle.gotemplate.internal.text.GoString;

/**
 * One {@code %} directive.
 *
 * @param flags any of {@code + - # 0} and space
 * @param width 0 when absent
 * @param precision -1 when absent
 * @param goSyntax {@code %#v}, whose {@code #} is then not among the flags
 * @param fieldNames {@code %+v}, likewise
 */
record Directive(int verb, String flags, int width, int precision, boolean goSyntax, boolean fieldNames) {
    static final Directive PLAIN = new Directive('v', "", 0, -1, false, false);

    static Directive of(int verb, String flags, int width, int precision) {
        if (verb != 'v' && verb != 'w') {
            return new Directive(verb, flags, width, precision, false, false);
        }
        String rest = flags.replace("#", "").replace("+", "");
        return new Directive(verb, rest, width, precision, flags.contains("#"), flags.contains("+"));
    }

    boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    boolean padsWithZeros() {
        return has('0') && !has('-');
    }

    Directive withVerb(int other) {
        return new Directive(other, flags, width, precision, goSyntax, fieldNames);
    }

    Directive with(char flag) {
        return new Directive(verb, flags + flag, width, precision, goSyntax, fieldNames);
    }

    String pad(String text) {
        return pad(text, padsWithZeros() ? "0" : " ");
    }

    String padWithSpaces(String text) {
        return pad(text, " ");
    }

    private String pad(String text, String filler) {
        int missing = width == 0 ? 0 : width - GoString.runeCount(text);
        if (missing <= 0) {
            return text;
        }
        return has('-') ? text + filler.repeat(missing) : filler.repeat(missing) + text;
    }
}
