package dev.pintle.chart.internal.schema;

import com.networknt.schema.ExecutionContext;
import com.networknt.schema.format.Format;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.sprig.GoUrl;
import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The {@code format}s that Helm judges differently from the validator library. */
final class HelmFormats {
    private static final Set<String> AS_IN_THE_LIBRARY = Set.of(
            "date",
            "date-time",
            "time",
            "duration",
            "email",
            "hostname",
            "ipv6",
            "json-pointer",
            "relative-json-pointer",
            "uri-template",
            "uuid");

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
                        new Check("ipv4", IpAddresses::isVersion4),
                        new Check("regex", text -> Regexp.compile(text) != null),
                        new Check(
                                "semver", text -> Version.parse(text).toString().equals(text)))
                .forEach(check -> formats.put(check.name(), check));
    }

    private static boolean isAbsolute(String text) {
        return !GoUrl.parse(text).scheme().isEmpty();
    }

    private static boolean isReference(String text) {
        return !text.contains("\\") && GoUrl.parse(text) != null;
    }
}
