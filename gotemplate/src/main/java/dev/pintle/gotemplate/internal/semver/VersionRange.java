package dev.pintle.gotemplate.internal.semver;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A constraint such as {@code >=1.2 <2 || 3.x}: alternatives, each a list of bounds that must all hold. */
public final class VersionRange {
    private static final int MAX_LENGTH = 512;
    private static final int MAX_ALTERNATIVES = 32;

    private static final String SEGMENT = "[0-9|xX*]+";
    private static final String VERSION = "v?(" + SEGMENT + ")(?:\\.(" + SEGMENT + "))?(?:\\.(" + SEGMENT + "))?(-"
            + Version.IDENTIFIERS + ")?(?:\\+" + Version.IDENTIFIERS + ")?";
    private static final String SPACE = "[ \\t\\n\\f\\r]";
    private static final Pattern HYPHEN_RANGE = Pattern.compile(
            SPACE + "*(?<from>" + VERSION + ")" + SPACE + "+-" + SPACE + "+(?<to>" + VERSION + ")" + SPACE + "*");
    private static final Pattern BOUND = Pattern.compile("\\G" + SPACE + "*+(!=|>=|=>|<=|=<|~>|[=><~^]|)" + SPACE
            + "*+(" + VERSION + ")(?:" + SPACE + "*+\\z|" + SPACE + "*+,(?!\\z)|" + SPACE + "++)");

    private final List<List<Bound>> alternatives;

    private VersionRange(List<List<Bound>> alternatives) {
        this.alternatives = alternatives;
    }

    public static VersionRange parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new GoError("constraint string is too long (max " + MAX_LENGTH + " bytes)");
        }
        String expanded =
                text.indexOf('-') < 0 ? text : HYPHEN_RANGE.matcher(text).replaceAll(">= ${from}, <= ${to} ");
        List<String> alternatives = GoString.split(expanded, "||");
        if (alternatives.size() > MAX_ALTERNATIVES) {
            throw new GoError("too many constraint groups (max " + MAX_ALTERNATIVES + ")");
        }
        return new VersionRange(alternatives.stream().map(VersionRange::bounds).toList());
    }

    /** False where either text is malformed. */
    public static boolean allows(String range, String version) {
        try {
            return parse(range).allows(Version.parse(version));
        } catch (GoError e) {
            return false;
        }
    }

    /** A prerelease is allowed only by an alternative that itself names one. */
    public boolean allows(Version version) {
        for (List<Bound> bounds : alternatives) {
            boolean considered = !version.isPrerelease();
            boolean holds = true;
            for (Bound bound : bounds) {
                considered |= bound.base().isPrerelease();
                holds &= bound.allows(version);
            }
            if (considered && holds) {
                return true;
            }
        }
        return false;
    }

    private static List<Bound> bounds(String text) {
        List<MatchResult> matches = BOUND.matcher(text).results().toList();
        if (matches.isEmpty() || matches.get(matches.size() - 1).end() != text.length()) {
            throw new GoError("improper constraint: " + Quoting.quote(text));
        }
        return matches.stream().map(VersionRange::bound).toList();
    }

    private static Bound bound(MatchResult match) {
        String[] numbers = {"0", "0", "0"};
        int given = 0;
        while (given < 3
                && match.group(3 + given) != null
                && !List.of("x", "X", "*").contains(match.group(3 + given))) {
            numbers[given] = match.group(3 + given);
            given++;
        }
        Version base = Version.parseOrNull(
                given == 3 ? match.group(2) : String.join(".", numbers) + requireNonNullElse(match.group(6), ""));
        if (base == null) {
            throw new GoError("constraint parser error");
        }
        return new Bound(match.group(1), base, given);
    }

    /**
     * One comparison in a range. The corners, such as what {@code ^*} or {@code ~0.0.0} allow, are Helm's.
     *
     * @param given how many of the three numbers come before the first wildcard or gap; the rest are zeros in the base
     */
    private record Bound(String operator, Version base, int given) {
        boolean allows(Version version) {
            int order = version.compare(base);
            int major = Long.compareUnsigned(version.major(), base.major());
            int minor = given == 1 ? 0 : Long.compareUnsigned(version.minor(), base.minor());
            boolean partial = given == 1 || given == 2;
            int prefix = major != 0 ? major : minor;
            return switch (operator) {
                case "<" -> order < 0;
                case ">=", "=>" -> order >= 0;
                case ">" -> partial ? prefix > 0 : order > 0;
                case "<=", "=<" -> given == 3 ? order <= 0 : prefix <= 0;
                case "!=" ->
                    partial
                            ? prefix != 0
                                    || (given == 2 && !version.prerelease().equals(base.prerelease()))
                            : order != 0;
                case "^" -> order >= 0 && major == 0 && sharesLeadingZeros(version);
                case "~", "~>" -> order >= 0 && (prefix == 0 || (!partial && isZero()));
                default -> given == 3 ? order == 0 : order >= 0 && (prefix == 0 || given == 0);
            };
        }

        /** Below 1.0.0, a caret pins everything up to the first number that is not zero. */
        private boolean sharesLeadingZeros(Version version) {
            if (base.major() != 0 || given == 1) {
                return true;
            }
            return version.minor() == base.minor()
                    && (base.minor() != 0 || given == 2 || version.patch() == base.patch());
        }

        private boolean isZero() {
            return base.major() == 0 && base.minor() == 0 && base.patch() == 0;
        }
    }
}
