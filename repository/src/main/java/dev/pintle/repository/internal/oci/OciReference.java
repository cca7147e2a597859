package dev.pintle.repository.internal.oci;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code host/repository[:tag][@digest]}. What is absent is empty.
 *
 * @param tag as the registry has it, with {@code _} for a version's {@code +}
 */
public record OciReference(String host, String repository, String tag, String digest) {
    public static final String SCHEME = "oci://";

    private static final Pattern PARTS = Pattern.compile("([^/]*)/([^:@]*)(?::([^@]*))?(?:@(.*))?", Pattern.DOTALL);
    private static final String SEGMENT = "[a-z0-9]++(?:(?:[.]|__?|-++)[a-z0-9]++)*+";

    public OciReference {
        requireHost(host);
        require(repository.matches(SEGMENT + "(?:/" + SEGMENT + ")*+"), "repository", repository);
        require(tag.isEmpty() || tag.matches("\\w[\\w.-]{0,127}"), "tag", tag);
        require(digest.isEmpty() || digest.matches("sha256:[0-9a-f]{64}"), "digest", digest);
    }

    public static OciReference parse(String url) {
        Matcher parts = PARTS.matcher(url.substring(SCHEME.length()));
        if (!parts.matches()) {
            throw new OperationFailure("invalid reference: missing repository in " + Urls.shown(url));
        }
        return new OciReference(parts.group(1), parts.group(2), "", requireNonNullElse(parts.group(4), ""))
                .withVersion(requireNonNullElse(parts.group(3), ""));
    }

    public static void requireHost(String host) {
        if (!host.matches("(?:[\\w.-]+|\\[[0-9A-Fa-f:.]+])(?::\\d{1,5})?")) {
            throw new OperationFailure("invalid reference: invalid registry \"" + host.replaceFirst("(?s).*@", "***@")
                    + "\": it must be a host, or host:port, with no scheme, login or path");
        }
    }

    private static void require(boolean isValid, String part, String text) {
        if (!isValid) {
            throw new OperationFailure("invalid reference: invalid " + part + " \"" + text + "\"");
        }
    }

    public OciReference withVersion(String version) {
        return new OciReference(host, repository, version.replace('+', '_'), digest);
    }

    public String version() {
        return tag.replace('_', '+');
    }

    /** The last part of the path, which a push takes from the chart's name. */
    public String name() {
        return repository.substring(repository.lastIndexOf('/') + 1);
    }

    /** The name under which Helm saves it. */
    public String fileName() {
        return name() + (digest.isEmpty() ? "-" + version() : "@" + digest.replace(':', '-')) + ".tgz";
    }

    @Override
    public String toString() {
        return host + "/" + repository + (!digest.isEmpty() ? "@" + digest : tag.isEmpty() ? "" : ":" + tag);
    }
}
