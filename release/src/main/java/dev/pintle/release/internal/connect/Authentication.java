package dev.pintle.release.internal.connect;

import dev.pintle.release.internal.connect.CredentialSource.Credential;
import dev.pintle.release.internal.kubeconfig.ProcessSettings;
import dev.pintle.release.internal.kubeconfig.SelectedContext;
import dev.pintle.release.internal.kubeconfig.UserEntry;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.http.HttpClient;
import dev.pintle.support.internal.tls.ClientCertificate;
import org.jspecify.annotations.Nullable;

/** Picks among the ways to log in that a user entry offers, in Helm's order. */
final class Authentication {
    private Authentication() {}

    static CredentialSource choose(
            SelectedContext destination, Address server, ProcessSettings process, HttpClient http) {
        Header login = server.loginAs("Authorization").orElse(null);
        if (!server.isSecure()) {
            // Over plain HTTP, Helm sends only what the URL itself spells out.
            return new Credential(login, null);
        }
        UserEntry user = destination.user();
        ClientCertificate certificate = certificate(user);
        if (login != null) {
            return new Credential(login, certificate);
        } else if (user.tokenFile() != null) {
            return new TokenFile(user.tokenFile(), user.token(), certificate);
        }
        Header fixed = fixedHeader(user);
        if (fixed == null && user.authProvider().isPresent()) {
            return new OidcProvider(user, certificate, process, http);
        }
        return fixed == null && certificate == null && user.exec() != null
                ? new ExecCredentialCache(new ExecPlugin(user.exec(), destination.cluster(), process), process.clock())
                : new Credential(fixed, certificate);
    }

    private static @Nullable ClientCertificate certificate(UserEntry user) {
        return user.certificate().isPresent()
                ? ClientCertificate.of(
                        user.certificate().read(user.label()), user.key().read(user.label()))
                : null;
    }

    private static @Nullable Header fixedHeader(UserEntry user) {
        if (!user.token().isEmpty()) {
            return Header.bearer(user.token());
        } else if (!user.username().isEmpty()) {
            return Header.basic("Authorization", user.username(), user.password());
        }
        return null;
    }
}
