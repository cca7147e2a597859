package dev.pintle.gotemplate.internal.semver;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A semantic version, read loosely: {@code v1.2} will do. The three numbers are unsigned.
 *
 * @param prerelease empty when absent, like {@code metadata}
 * @param original the text that it was read from
 */
public record Version(long major, long minor, long patch, String prerelease, String metadata, String original) {
    static final String IDENTIFIERS = "[0-9A-Za-z-]++(?:\\.[0-9A-Za-z-]++)*+";

    private static final int MAX_LENGTH = 256;
    private static final Pattern LOOSE = Pattern.compile(
            "v?(\\d+)(?:\\.(\\d+))?(?:\\.(\\d+))?(?:-(" + IDENTIFIERS + "))?(?:\\+(" + IDENTIFIERS + "))?");

    public static Version parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new GoError("version string is too long (max " + MAX_LENGTH + " bytes)");
        }
        Matcher parts = LOOSE.matcher(text);
        if (!parts.matches()) {
            throw new GoError("invalid semantic version");
        }
        String prerelease = requireNonNullElse(parts.group(4), "");
        Version version = new Version(
                number(parts.group(1)),
                number(parts.group(2)),
                number(parts.group(3)),
                prerelease,
                requireNonNullElse(parts.group(5), ""),
                text);
        for (String identifier : GoString.split(prerelease, ".")) {
            if (identifier.length() > 1
                    && identifier.startsWith("0")
                    && identifier.chars().allMatch(Runes::isAsciiDigit)) {
                throw new GoError("version segment starts with 0");
            }
        }
        return version;
    }

    public static @Nullable Version parseOrNull(String text) {
        try {
            return parse(text);
        } catch (GoError e) {
            return null;
        }
    }

    private static long number(@Nullable String digits) {
        Long value = Numbers.parseUnsigned(requireNonNullElse(digits, "0"), 10);
        if (value == null) {
            throw new GoError(
                    "error parsing version segment: strconv.ParseUint: parsing \"" + digits + "\": value out of range");
        }
        return value;
    }

    public boolean isPrerelease() {
        return !prerelease.isEmpty();
    }

    /** Precedence as -1, 0 or 1. Metadata does not count. */
    public int compare(Version other) {
        int order = Long.compareUnsigned(major, other.major);
        order = order != 0 ? order : Long.compareUnsigned(minor, other.minor);
        order = order != 0 ? order : Long.compareUnsigned(patch, other.patch);
        order = order != 0 ? order : Boolean.compare(other.isPrerelease(), isPrerelease());
        return Integer.signum(order != 0 ? order : comparePrereleases(prerelease, other.prerelease));
    }

    private static int comparePrereleases(String a, String b) {
        List<String> left = GoString.split(a, ".");
        List<String> right = GoString.split(b, ".");
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            if (!left.get(i).equals(right.get(i))) {
                Long x = Numbers.parseUnsigned(left.get(i), 10);
                Long y = Numbers.parseUnsigned(right.get(i), 10);
                if (x != null && y != null) {
                    return Long.compareUnsigned(x, y);
                }
                return x != null ? -1 : y != null ? 1 : left.get(i).compareTo(right.get(i));
            }
        }
        return left.size() - right.size();
    }

    @Override
    public String toString() {
        return Long.toUnsignedString(major) + "." + Long.toUnsignedString(minor) + "." + Long.toUnsignedString(patch)
                + (isPrerelease() ? "-" + prerelease : "") + (metadata.isEmpty() ? "" : "+" + metadata);
    }
}
