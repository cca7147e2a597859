package dev.pintle.release.internal.kubeconfig;

import dev.pintle.support.internal.json.JsonValue;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One of a kubeconfig's {@code clusters}.
 *
 * @param pluginConfig the extension that is passed to credential plugins
 */
public record ClusterEntry(
        String name,
        String server,
        PemSource authority,
        boolean insecure,
        String tlsServerName,
        String proxyUrl,
        boolean disableCompression,
        JsonValue pluginConfig) {
    private static final String AUTHORITY = "certificate-authority";

    static ClusterEntry of(String name, ConfigFields cluster, Path folder) {
        return new ClusterEntry(
                name,
                cluster.text("server"),
                PemSource.of(cluster, AUTHORITY, folder),
                cluster.isTrue("insecure-skip-tls-verify"),
                cluster.text("tls-server-name"),
                cluster.text("proxy-url"),
                cluster.isTrue("disable-compression"),
                pluginConfig(cluster));
    }

    static ClusterEntry at(String name, String server, @Nullable Path authority) {
        return new ClusterEntry(
                name, server, new PemSource(AUTHORITY, authority, ""), false, "", "", false, JsonValue.MISSING);
    }

    /** The entry with the flags applied. A CA file or skipping verification replaces both of those settings, and another server drops the TLS server name. */
    ClusterEntry with(KubeFlags flags, ProcessSettings process) {
        Path caFile = flags.caFile().isEmpty() ? null : process.environment().path(flags.caFile());
        boolean newTrust = flags.insecure() || caFile != null;
        boolean newServer = !flags.server().isEmpty();
        return new ClusterEntry(
                name,
                newServer ? flags.server() : server,
                newTrust ? new PemSource(AUTHORITY, caFile, "") : authority,
                newTrust ? flags.insecure() : insecure,
                newServer || !flags.tlsServerName().isEmpty() ? flags.tlsServerName() : tlsServerName,
                proxyUrl,
                disableCompression,
                pluginConfig);
    }

    /** The certificate authorities in PEM, or empty if the system's authorities apply. */
    public String readAuthority() {
        return authority.read(label());
    }

    private String label() {
        return name.isEmpty() ? "the cluster" : name;
    }

    private static JsonValue pluginConfig(ConfigFields cluster) {
        for (ConfigFields extension : cluster.objects("extensions")) {
            if (extension.text("name").equals("client.authentication.k8s.io/exec")) {
                return extension.tree().at("extension");
            }
        }
        return JsonValue.MISSING;
    }

    /** Leaves out the URLs, which may hold passwords. */
    @Override
    public String toString() {
        return label();
    }
}
