package dev.pintle.release.internal.connect;

import dev.pintle.release.internal.connect.CredentialSource.Credential;
import dev.pintle.release.internal.kubeconfig.ProcessSettings;
import dev.pintle.release.internal.kubeconfig.SelectedContext;
import dev.pintle.release.internal.kubeconfig.UserEntry;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.ClientCertificate;
import org.jspecify.annotations.Nullable;

/** Picks among the ways to log in that a user entry offers, in Helm's order. */
final class Authentication {
    private Authentication() {}

    static CredentialSource choose(SelectedContext destination, Address server, ProcessSettings process) {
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
        return user.authProvider().isPresent() ? Header.bearer(providerToken(user)) : null;
    }

    private static String providerToken(UserEntry user) {
        String provider = user.authProvider().text("name");
        String token = user.authProvider().object("config").text("id-token");
        if (!provider.equals("oidc")) {
            throw new OperationFailure("the auth-provider \"" + provider + "\" of " + user.label()
                    + " is not supported; use an exec credential plugin, such as gke-gcloud-auth-plugin or kubelogin");
        } else if (token.isEmpty()) {
            throw new OperationFailure("the oidc auth-provider of " + user.label()
                    + " has no id-token; run any kubectl command to get one, or use an exec credential plugin");
        }
        return token;
    }
}
