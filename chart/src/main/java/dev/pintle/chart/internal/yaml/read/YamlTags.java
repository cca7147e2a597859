package dev.pintle.chart.internal.yaml.read;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Runes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rarer parts of YAML's syntax: anchors, tags, and the directives that define tag handles. */
public final class YamlTags {
    public static final String STANDARD = "tag:yaml.org,2002:";

    private final Map<String, String> handles = new HashMap<>(0);
    private boolean versionSeen;

    static String scanAnchor(Cursor in) {
        in.skip(1);
        String name = in.take(Runes::isNameChar);
        if (name.isEmpty() || !(in.isGap(0) || "?:,]}%@`".indexOf(in.peek()) >= 0)) {
            throw in.error("did not find expected alphabetic or numeric character");
        }
        return name;
    }

    /** Reads a tag, as its handle and its suffix with a space between them. A verbatim tag has no handle. */
    static String scanTag(Cursor in) {
        in.skip(1);
        String tag;
        if (in.accept('<')) {
            tag = " " + uri(in);
            if (!in.accept('>')) {
                throw in.error("did not find the expected '>'");
            }
        } else {
            String name = in.take(Runes::isNameChar);
            tag = in.accept('!') ? "!" + name + "! " + uri(in) : "! " + name + optionalUri(in);
        }
        return beforeGap(in, tag);
    }

    private static String beforeGap(Cursor in, String scanned) {
        if (!in.isGap(0)) {
            throw in.error("did not find expected whitespace or line break");
        }
        return scanned;
    }

    /** Reads a {@code %YAML} or {@code %TAG} directive, as its words with single spaces between them. */
    static String scanDirective(Cursor in) {
        in.skip(1);
        String name = in.take(Runes::isNameChar);
        if (name.isEmpty()) {
            throw in.error("could not find expected directive name");
        } else if (!in.isGap(0)) {
            throw in.error("found unexpected non-alphabetical character");
        }
        in.skipBlanks();
        String arguments =
                switch (name) {
                    case "YAML" -> {
                        long major = versionNumber(in);
                        if (!in.accept('.')) {
                            throw in.error("did not find expected digit or '.' character");
                        }
                        yield major + "." + versionNumber(in);
                    }
                    case "TAG" -> {
                        String handle = in.take(c -> Runes.isNameChar(c) || c == '!');
                        if (!handle.startsWith("!") || !handle.endsWith("!") || !in.atBlank()) {
                            throw in.error("did not find expected "
                                    + (handle.startsWith("!") && handle.endsWith("!") ? "whitespace" : "'!'"));
                        }
                        in.skipBlanks();
                        yield handle + " " + beforeGap(in, uri(in));
                    }
                    default -> throw in.error("found unknown directive name");
                };
        finishLine(in);
        return name + " " + arguments;
    }

    /** Takes the rest of the line after a directive or a block scalar's header, where only a comment may follow. */
    static void finishLine(Cursor in) {
        in.skipBlanks();
        if (in.peek() == '#') {
            in.skipComment();
        }
        if (!in.atEnd() && in.takeBreak().isEmpty()) {
            throw in.error("did not find expected comment or line break");
        }
    }

    private static long versionNumber(Cursor in) {
        String digits = in.take(Runes::isAsciiDigit);
        if (digits.isEmpty() || digits.length() > 2) {
            throw in.error(
                    digits.isEmpty() ? "did not find expected version number" : "found extremely long version number");
        }
        return Long.parseLong(digits);
    }

    private static String uri(Cursor in) {
        String uri = optionalUri(in);
        if (uri.isEmpty()) {
            throw in.error("did not find expected tag URI");
        }
        return uri;
    }

    private static String optionalUri(Cursor in) {
        String uri = in.take(c -> Runes.isNameChar(c) || ";/?:@&=+$,.!~*'()[]%".indexOf(c) >= 0);
        StringBuilder decoded = new StringBuilder();
        for (int i = 0; i < uri.length(); i += uri.charAt(i) == '%' ? 3 : 1) {
            long b = uri.charAt(i) == '%' ? Numbers.digits(uri, i + 1, i + 3, 16) : uri.charAt(i);
            if (b < 0) {
                throw in.error("did not find URI escaped octet");
            }
            decoded.append((char) b);
        }
        if (!GoString.isValid(decoded.toString())) {
            throw in.error("found an incorrect leading UTF-8 octet");
        }
        return decoded.toString();
    }

    public void declare(YamlToken directive) {
        List<String> words = GoString.split(directive.text(), " ", 3);
        String problem;
        if (words.get(0).equals("TAG")) {
            problem = handles.put(words.get(1), words.get(2)) == null ? null : "found duplicate %TAG directive";
        } else {
            problem = versionSeen
                    ? "found duplicate %YAML directive"
                    : words.get(1).equals("1.1") ? null : "found incompatible YAML document";
            versionSeen = true;
        }
        if (problem != null) {
            throw YamlError.parsing(problem, directive.line(), directive.column());
        }
    }

    public String expand(YamlToken tag) {
        List<String> parts = GoString.split(tag.text(), " ", 2);
        String handle = parts.get(0);
        String prefix =
                handles.getOrDefault(handle, handle.equals("!!") ? STANDARD : handle.length() < 2 ? handle : null);
        if (prefix == null) {
            throw YamlError.parsing("found undefined tag handle", tag.line(), tag.column());
        }
        return prefix + parts.get(1);
    }
}
