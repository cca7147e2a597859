package dev.pintle.builds.internal;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.support.internal.report.OperationFailure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Helm wants a semantic version, which many projects' versions are not. */
public final class ChartVersions {
    private static final Pattern MAVEN =
            Pattern.compile("v?(\\d+)(?:\\.(\\d+))?(?:\\.(\\d+))?((?:\\.\\d+)*)[-._]?([\\w.-]*)(?:\\+([\\w.-]+))?");

    /** To Maven these mean the release itself, whereas any qualifier would make Helm take it for a pre-release. */
    private static final Pattern RELEASE = Pattern.compile("(?i)final|ga|release|");

    private ChartVersions() {}

    public static String of(String projectVersion) {
        Matcher parts = MAVEN.matcher(projectVersion);
        if (!parts.matches()) {
            throw new OperationFailure("the project's version \"" + projectVersion
                    + "\" cannot be made a semantic version: set chartVersion");
        }
        String qualifier = RELEASE.matcher(parts.group(5)).matches() ? "" : "-" + withoutLeadingZeros(parts.group(5));
        String build = parts.group(4) + (parts.group(6) == null ? "" : "." + parts.group(6));
        return (number(parts, 1) + "." + number(parts, 2) + "." + number(parts, 3) + qualifier
                        + build.replaceFirst("^\\.", "+"))
                .replace('_', '-');
    }

    private static String number(Matcher parts, int group) {
        return withoutLeadingZeros(requireNonNullElse(parts.group(group), "0"));
    }

    private static String withoutLeadingZeros(String identifiers) {
        return identifiers.replaceAll("(?<![^.])0+(?=\\d+(?:\\.|$))", "");
    }
}
