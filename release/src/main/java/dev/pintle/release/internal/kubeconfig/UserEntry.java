package dev.pintle.release.internal.kubeconfig;

import dev.pintle.support.internal.json.JsonValue;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One of a kubeconfig's {@code users}.
 *
 * @param file the kubeconfig that defines the user, if that is a file
 */
public record UserEntry(
        String name,
        @Nullable Path file,
        String token,
        @Nullable Path tokenFile,
        String username,
        String password,
        PemSource certificate,
        PemSource key,
        ConfigFields authProvider,
        @Nullable ExecEntry exec,
        Impersonation impersonation) {
    static UserEntry of(String name, ConfigFields user, Path folder, @Nullable Path file) {
        return new UserEntry(
                name,
                file,
                user.text("token"),
                user.file("tokenFile", folder),
                user.text("username"),
                user.text("password"),
                PemSource.of(user, "client-certificate", folder),
                PemSource.of(user, "client-key", folder),
                user.object("auth-provider"),
                user.object("exec").isPresent() ? ExecEntry.of(user.object("exec"), folder) : null,
                Impersonation.of(user));
    }

    static UserEntry anonymous() {
        return of("", ConfigFields.of(JsonValue.EMPTY), Path.of(""), null);
    }

    static UserEntry withTokenIn(Path file) {
        return of("", ConfigFields.of(JsonValue.EMPTY.with("tokenFile", file.toString())), Path.of(""), null);
    }

    UserEntry with(KubeFlags flags) {
        return new UserEntry(
                name,
                file,
                flags.token().isEmpty() ? token : flags.token(),
                tokenFile,
                username,
                password,
                certificate,
                key,
                authProvider,
                exec,
                impersonation.with(flags));
    }

    /** Refuses the combinations that Helm refuses. */
    public void validate() {
        if (!token.isEmpty() && !(username + password).isEmpty()) {
            throw Kubeconfig.invalid("more than one authentication method found for " + label()
                    + "; found [token basicAuth], only one is allowed");
        } else if (certificate.isPresent() && !key.isPresent()) {
            throw Kubeconfig.invalid("client-key-data or client-key must be specified for " + label()
                    + " to use the clientCert authentication method");
        } else if (exec != null && authProvider.isPresent()) {
            throw Kubeconfig.invalid(
                    "authProvider cannot be provided in combination with an exec plugin for " + label());
        } else if (impersonation.lacksUser()) {
            throw Kubeconfig.invalid(
                    "requesting uid, groups or user-extra for " + label() + " without impersonating a user");
        } else if (exec != null) {
            exec.validate(label());
        }
    }

    public String label() {
        return name.isEmpty() ? "the user" : name;
    }

    @Override
    public String toString() {
        return label();
    }
}
