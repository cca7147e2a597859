package dev.pintle.chart.internal.lint;

import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.sprig.GoUrl;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.Optional;

/** The email addresses and URLs that lint accepts in Chart.yaml. The expressions run in linear time. */
final class EmailAndUrlSyntax {
    private static final int MAX_URL_LENGTH = 2082;

    /** Compiled only for a chart that has maintainers. */
    private static final class Grammar {
        private static final String LETTER = "a-zA-Z\\x{A0}-\\x{D7FF}\\x{F900}-\\x{FDCF}\\x{FDF0}-\\x{FFEF}";
        private static final String WORD = "[L\\d!#$%&'*+/=?^_`{|}~-]+";
        private static final String DOMAIN = "[L\\d](?:[L\\d._~-]*[L\\d])?\\.[L](?:[L\\d_~-]*[L])?\\.?";
        static final Regexp EMAIL =
                Regexp.compile(("^" + WORD + "(?:\\." + WORD + ")*@" + DOMAIN + "$").replace("L", LETTER));

        private static final String SUBDOMAINS =
                "(?:[[:alnum:]][\\w-]*[[:alnum:]](?:[-.][[:alnum:]]+)*|www\\.|[[:alnum:]](?:[-_.]?[[:alnum:]])*[[:alnum:]]\\.[[:alnum:]]+)?";
        private static final String NAME = "[L\\d]+(?:--?[L\\d]+)*(?:\\.[L]+)?".replace("L", "a-zA-Z\\x{A1}-\\x{FFFF}");
        private static final String IPV4 =
                "(?:[1-9]\\d?|1\\d\\d|2[0-4]\\d|25[0-5])(?:\\.(?:\\d\\d?|1\\d\\d|2[0-4]\\d|25[0-5])){3}";
        static final Regexp WEB = Regexp.compile("^(?:(?:https?|ftp|tcp|udp|wss?)://)?(?:\\S+@)?(?:" + IPV4
                + "|\\[[[:xdigit:]:.]+\\]|" + SUBDOMAINS + NAME + ")\\.?(?::\\d{1,5})?(?:[/?#]\\S*)?$");
    }

    private EmailAndUrlSyntax() {}

    static boolean isEmail(String text) {
        return Grammar.EMAIL.isFoundIn(text);
    }

    /** Whether the text is a URL of any scheme, even {@code data:}. A {@code #} is not special, as in a request. */
    static boolean isAbsoluteUrl(String text) {
        return parse(text.replace('#', '^'))
                .filter(url -> !url.scheme().isEmpty())
                .isPresent();
    }

    /** Whether the text is the address of a web site, with or without a scheme. */
    static boolean isWebAddress(String text) {
        return text.length() > 3
                && !text.startsWith(".")
                && GoString.runeCount(text) <= MAX_URL_LENGTH
                && parse(text.contains(":") && !text.contains("://") ? "http://" + text : text)
                        .filter(url -> !url.host().isEmpty()
                                || url.path().isEmpty()
                                || url.path().contains("."))
                        .isPresent()
                && Grammar.WEB.isFoundIn(text);
    }

    private static Optional<GoUrl> parse(String text) {
        try {
            return Optional.of(GoUrl.parse(text));
        } catch (GoError e) {
            return Optional.empty();
        }
    }
}
