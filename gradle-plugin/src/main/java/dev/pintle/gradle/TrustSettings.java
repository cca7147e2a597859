package dev.pintle.gradle;

import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;

/** Whose signatures a chart must have. It has to pass each kind of check that is set. */
public interface TrustSettings extends RegistrySettings {
    /** The public PGP keys, one of which must have signed the chart's provenance file. */
    @Internal
    RegularFileProperty getPgpKeyring();

    /** The public cosign key that must have signed the chart. */
    @Internal
    RegularFileProperty getCosignPublicKey();

    /** Who must have signed the chart with no key. */
    @Internal
    Property<String> getCertificateIdentity();

    /** In place of certificateIdentity. It may match anywhere, so anchor it. */
    @Internal
    Property<String> getCertificateIdentityRegexp();

    /** The OpenID Connect issuer that must vouch for that identity. */
    @Internal
    Property<String> getCertificateOidcIssuer();
}
