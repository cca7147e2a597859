package dev.pintle.builds;

import dev.pintle.builds.internal.ChartUploader;
import dev.pintle.repository.Access;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.internal.web.Urls;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where charts are published, and how a build reaches those servers and any others.
 *
 * @param snapshots for snapshot builds, in place of {@code releases}
 * @param logins finds the credentials that the build tool keeps
 * @param plainHttp whether registries are reached without TLS, and credentials may go to {@code http://}
 * @param caFile the certificates, in PEM, that those of the servers must chain to
 */
public record Registries(
        Target releases,
        Target snapshots,
        Logins logins,
        boolean plainHttp,
        @Nullable Path caFile) {
    private static final Pattern HOST = Pattern.compile("\\w+://(?:[^/?#]*@)?([^/?#]*)");

    /**
     * A place for charts. Without a URL it is not in use.
     *
     * @param type the kind of server behind a URL that is not {@code oci://}
     * @param serverId names the credentials for the URL's host
     */
    public record Target(
            @Nullable String url,
            @Nullable String type,
            @Nullable String serverId) {}

    /** The credentials that a build tool keeps. */
    public interface Logins {
        /**
         * Those that the build names.
         *
         * @throws BuildException unless there are a user and a password
         */
        Login named(String serverId);

        /** Those for a host, with its port if the URL has one. */
        Optional<Login> ofHost(String host);
    }

    /** The kinds of server that take charts. */
    enum Kind {
        OCI,
        CHARTMUSEUM,
        ARTIFACTORY,
        NEXUS
    }

    /** Where one chart goes. */
    record Destination(String url, Kind kind, Access access) {
        /** Names the archive itself in a repository, whose index may lag behind an upload. */
        ChartReference referenceTo(BuildChart chart) {
            return kind == Kind.OCI
                    ? ChartReference.of(Urls.withoutFinalSlashes(url) + "/" + chart.name())
                            .version(chart.version())
                            .access(access)
                    : ChartReference.of(archiveUrl(chart.archiveName())).access(access);
        }

        /** Where a repository serves an archive. */
        String archiveUrl(String fileName) {
            return kind == Kind.CHARTMUSEUM
                    ? Urls.join(ChartUploader.museumRepository(url), "charts/" + fileName)
                    : Urls.join(url, fileName);
        }
    }

    boolean isEmpty() {
        return releases.url() == null && snapshots.url() == null;
    }

    Destination destinationOf(BuildChart chart) {
        Target target = chart.isFromSnapshotBuild() && snapshots.url() != null ? snapshots : releases;
        String url = target.url();
        if (url == null) {
            throw new BuildException(
                    "set registry to where " + chart.archiveName() + " is published, such as oci://HOST/PATH");
        }
        Access access = accessTo(url, target);
        return new Destination(url, kindOf(url, target.type() == null ? releases.type() : target.type()), access);
    }

    private static Kind kindOf(String url, @Nullable String type) {
        if (Urls.scheme(url).equals("oci")) {
            return Kind.OCI;
        } else if (!Urls.isWeb(url)) {
            throw new BuildException(
                    "the registry " + Urls.shown(url) + " must start with oci://, https:// or http://");
        } else if (url.matches("\\w+://[^/]*@.*")) {
            throw new BuildException(
                    "the registry " + Urls.shown(url) + " has credentials in its URL: name them with serverId");
        }
        return Stream.of(Kind.CHARTMUSEUM, Kind.ARTIFACTORY, Kind.NEXUS)
                .filter(kind -> kind.name().equalsIgnoreCase(type))
                .findFirst()
                .orElseThrow(() -> new BuildException("set registryType to chartmuseum, artifactory or nexus for "
                        + Urls.shown(url) + ", or use oci:// for an OCI registry"));
    }

    /** With no credentials for the host, those that Helm or Docker has stored apply. */
    Access accessTo(String url) {
        boolean isSnapshots = snapshots.url() != null && url.startsWith(snapshots.url());
        return accessTo(url, isSnapshots ? snapshots : releases);
    }

    private Access accessTo(String url, Target preferred) {
        Optional<Login> login = Stream.of(preferred, releases, snapshots)
                .filter(target -> target.url() != null && host(target.url()).equals(host(url)))
                .flatMap(target -> Stream.ofNullable(target.serverId()))
                .findFirst()
                .map(logins::named)
                .or(() -> logins.ofHost(host(url)));
        if (login.isPresent() && !plainHttp && Urls.scheme(url).equals("http")) {
            throw new BuildException(
                    "the login for " + host(url) + " would be sent without TLS: use https, or set plainHttp");
        }
        Access plain = Access.standard().plainHttp(plainHttp);
        Access access = caFile == null ? plain : plain.caFile(caFile);
        return login.map(found -> access.login(found.user(), found.password())).orElse(access);
    }

    /** With its port, if the URL has one. */
    private static String host(String url) {
        Matcher parts = HOST.matcher(url);
        return parts.lookingAt() ? parts.group(1).toLowerCase(Locale.ROOT) : "";
    }
}
