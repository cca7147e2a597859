package dev.pintle.repository.internal.config;

import dev.pintle.repository.internal.oci.Credential;
import dev.pintle.repository.internal.oci.OciReference;
import dev.pintle.repository.internal.oci.RegistryClient;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.WebClient;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Optional;

/** Does {@code registry login} and {@code logout}, and connects to registries with the credentials that are stored. */
public record RegistryLogins(RegistryConfigFile helmFile, WebClient web) {
    /** Credentials that are given win over Helm's stored ones, and those over Docker's. */
    public RegistryClient connect(String host, ServerAccess access) {
        OciReference.requireHost(host);
        return new RegistryClient(
                web,
                host,
                access.plainHttp(),
                access.tls(),
                () -> access.password().isEmpty()
                        ? helmFile.find(host)
                                .or(() -> RegistryConfigFile.ofDocker(helmFile.environment())
                                        .find(host))
                        : Optional.of(Credential.ofLogin(access.username(), access.password())));
    }

    /** Stores the credentials once the registry has accepted them. */
    public void login(String host, ServerAccess access) {
        if (access.password().isEmpty()) {
            throw new OperationFailure(FailureKind.NO_CREDENTIALS, "a password or a token is required");
        }
        RegistryClient registry = connect(host, access);
        try {
            registry.ping();
        } catch (OperationFailure e) {
            throw e.during("authenticating to \"" + host + "\"");
        }
        helmFile.save(host, Credential.ofLogin(access.username(), access.password()));
    }

    public void logout(String host) {
        helmFile.remove(host);
    }
}
