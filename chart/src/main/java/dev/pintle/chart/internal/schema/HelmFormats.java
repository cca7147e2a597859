package dev.pintle.chart.internal.schema;

import com.networknt.schema.ExecutionContext;
import com.networknt.schema.format.Format;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.sprig.GoUrl;
import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code format}s that Helm judges differently from the validator library. */
final class HelmFormats {
    private static final Set<String> AS_IN_THE_LIBRARY =
            Set.of("date", "date-time", "time", "duration", "ipv6", "relative-json-pointer", "uri-template", "uuid");

    private record Check(String name, Predicate<String> test) implements Format {
        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean matches(ExecutionContext context, String value) {
            try {
                return test.test(GoString.of(value));
            } catch (GoError e) {
                return false;
            }
        }
    }

    private HelmFormats() {}

    static void adjust(Map<String, Format> formats) {
        formats.keySet().retainAll(AS_IN_THE_LIBRARY);
        Stream.of(
                        new Check("uri", HelmFormats::isAbsolute),
                        new Check("iri", HelmFormats::isAbsolute),
                        new Check("uri-reference", HelmFormats::isReference),
                        new Check("iri-reference", HelmFormats::isReference),
                        new Check("hostname", HelmFormats::isHostName),
                        new Check("email", HelmFormats::isEmail),
                        new Check("json-pointer", text -> text.matches("(?s)(?:/(?:[^~]|~[01])*+)?")),
                        new Check("ipv4", IpAddresses::isVersion4),
                        new Check("regex", text -> Regexp.compile(text) != null),
                        new Check(
                                "semver", text -> Version.parse(text).toString().equals(text)))
                .forEach(check -> formats.put(check.name(), check));
    }

    /** Helm's reason for refusing a text, where it is the plainest one for the format. Otherwise empty. */
    static String reason(String format, String text) {
        String reason =
                switch (format) {
                    case "email" -> text.contains("@") ? "" : "missing @";
                    case "ipv4" -> text.split("\\.", -1).length == 4 ? "" : "expected four decimals";
                    case "ipv6" -> text.contains(":") ? "" : "missing colon";
                    case "uuid" -> text.split("-", -1).length == 5 ? "" : "must have 5 elements";
                    case "date-time" -> text.length() < 20 ? "less than 20 characters long" : "";
                    case "time" -> text.length() < 9 ? "less than 9 characters long" : "";
                    case "duration" -> text.startsWith("P") ? "" : "must start with P";
                    case "uri", "iri" -> text.contains(":") ? "" : "relative url";
                    case "hostname" ->
                        text.isEmpty()
                                ? "label must be 1 to 63 characters long"
                                : Pattern.compile("[^A-Za-z0-9.-]")
                                        .matcher(CheckedText.of(text))
                                        .results()
                                        .findFirst()
                                        .map(bad -> "invalid character '" + bad.group() + "'")
                                        .orElse("");
                    case "json-pointer" -> text.startsWith("/") ? "" : "not starting with /";
                    case "semver" ->
                        text.chars().filter(c -> c == '.').count() < 2
                                ? "versionCore must have 3 numbers separated by dot"
                                : "";
                    case "regex" -> regexpFault(text);
                    default -> "";
                };
        return reason.isEmpty() ? "" : ": " + reason;
    }

    private static String regexpFault(String text) {
        try {
            Regexp.compile(GoString.of(text));
            return "";
        } catch (GoError e) {
            return GoString.text(e.getMessage());
        }
    }

    private static boolean isHostName(String text) {
        String name = GoString.trimSuffix(text, ".");
        return name.length() <= 253
                && GoString.split(name, ".").stream().allMatch(label -> label.matches("(?!-)[A-Za-z0-9-]{1,63}(?<!-)"));
    }

    /** Unlike the library, Helm does not ask for a known top-level domain. */
    private static boolean isEmail(String text) {
        int at = text.lastIndexOf('@');
        if (text.length() > 254 || at < 0 || at > 64) {
            return false;
        }
        String domain = text.substring(at + 1);
        String address = domain.startsWith("[") && domain.endsWith("]") ? domain.substring(1, domain.length() - 1) : "";
        return text.substring(0, at).matches("\"[^\"\\\\]*\"|(?!\\.|.*\\.\\.)[\\w.!#$%&'*+/=?^`{|}~-]*(?<!\\.)")
                && (isHostName(domain)
                        || IpAddresses.isVersion4(address)
                        || (address.startsWith("IPv6:") && IpAddresses.isVersion6(address.substring(5))));
    }

    private static boolean isAbsolute(String text) {
        return !GoUrl.parse(text).scheme().isEmpty();
    }

    private static boolean isReference(String text) {
        return !text.contains("\\") && GoUrl.parse(text) != null;
    }
}
