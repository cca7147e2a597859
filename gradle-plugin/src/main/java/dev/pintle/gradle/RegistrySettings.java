package dev.pintle.gradle;

import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;

/** Where charts are published. A server id names the Gradle properties {@code IDUsername} and {@code IDPassword}. */
public interface RegistrySettings {
    /** {@code oci://HOST/PATH}, or the URL of a chart repository. */
    @Internal
    Property<String> getRegistry();

    /** For a registry that is not {@code oci://}, one of chartmuseum, artifactory and nexus. */
    @Internal
    Property<String> getRegistryType();

    /** Names the login for the registry's host. */
    @Internal
    Property<String> getServerId();

    /** In place of the registry, while the project or the chart has a SNAPSHOT version. */
    @Internal
    Property<String> getSnapshotRegistry();

    /** By default the registryType. */
    @Internal
    Property<String> getSnapshotRegistryType();

    /** By default the serverId, if both registries are on one host. */
    @Internal
    Property<String> getSnapshotServerId();

    /** The server id for each other host, with its port if the URL has one. */
    @Internal
    MapProperty<String, String> getHostServerIds();

    /** Reaches registries without TLS, and lets logins go to {@code http://} repositories. */
    @Internal
    Property<Boolean> getPlainHttp();

    /** The certificates, in PEM, that those of the servers must chain to. */
    @Internal
    RegularFileProperty getCaFile();

    /** The authorities and logs of a Sigstore other than the public one. */
    @Internal
    RegularFileProperty getTrustedRoot();
}
