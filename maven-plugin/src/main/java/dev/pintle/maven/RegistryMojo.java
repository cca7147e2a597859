package dev.pintle.maven;

import dev.pintle.builds.Registries;
import dev.pintle.builds.TrustedSigners;
import java.io.File;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that can talk to registries and chart repositories, and verify what they hold. */
abstract class RegistryMojo extends PintleMojo {
    /** Where charts are published: oci://HOST/PATH, or the URL of a chart repository. */
    @Parameter(property = "pintle.registry")
    @Nullable
    String registry;

    /** For a registry that is not oci://, one of chartmuseum, artifactory and nexus. */
    @Parameter(property = "pintle.registryType")
    @Nullable
    String registryType;

    /** The server in settings.xml with the login for the registry's host. Any other host's is the server whose id is that host. */
    @Parameter(property = "pintle.serverId")
    @Nullable
    String serverId;

    /** In place of registry, while the project or the chart has a SNAPSHOT version. */
    @Parameter(property = "pintle.snapshotRegistry")
    @Nullable
    String snapshotRegistry;

    /** By default the registryType. */
    @Parameter(property = "pintle.snapshotRegistryType")
    @Nullable
    String snapshotRegistryType;

    /** By default the serverId, if both registries are on one host. */
    @Parameter(property = "pintle.snapshotServerId")
    @Nullable
    String snapshotServerId;

    /** Reaches registries without TLS, and lets logins go to http:// repositories. */
    @Parameter(property = "pintle.plainHttp", defaultValue = "false")
    boolean plainHttp;

    /** The certificates, in PEM, that those of the servers must chain to. */
    @Parameter(property = "pintle.caFile")
    @Nullable
    File caFile;

    /** The public PGP keys, one of which must have signed the chart's provenance file. */
    @Parameter(property = "pintle.pgpKeyring")
    @Nullable
    File pgpKeyring;

    /** The public cosign key that must have signed the chart. */
    @Parameter(property = "pintle.cosignPublicKey")
    @Nullable
    File cosignPublicKey;

    /** Who must have signed the chart with no key. */
    @Parameter(property = "pintle.certificateIdentity")
    @Nullable
    String certificateIdentity;

    /** In place of certificateIdentity. It may match anywhere, so anchor it. */
    @Parameter(property = "pintle.certificateIdentityRegexp")
    @Nullable
    String certificateIdentityRegexp;

    /** The OpenID Connect issuer that must vouch for that identity. */
    @Parameter(property = "pintle.certificateOidcIssuer")
    @Nullable
    String certificateOidcIssuer;

    /** The authorities and logs of a Sigstore other than the public one. */
    @Parameter(property = "pintle.trustedRoot")
    @Nullable
    File trustedRoot;

    final Registries registries() {
        return new Registries(
                new Registries.Target(registry, registryType, serverId),
                new Registries.Target(snapshotRegistry, snapshotRegistryType, snapshotServerId),
                settings(),
                plainHttp,
                Parameters.path(caFile));
    }

    final TrustedSigners signers() {
        return new TrustedSigners(
                Parameters.path(pgpKeyring),
                Parameters.path(cosignPublicKey),
                certificateIdentity,
                certificateIdentityRegexp,
                certificateOidcIssuer,
                Parameters.path(trustedRoot));
    }
}
