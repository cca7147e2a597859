package dev.pintle.release.internal.connect;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.release.internal.connect.CredentialSource.Credential;
import dev.pintle.release.internal.kubeconfig.ConfigFields;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.ClientCertificate;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;

/** The {@code ExecCredential} that a plugin prints. No error quotes it, since it holds credentials. */
record ExecCredential(Credential credential, Instant expiry) {
    static ExecCredential parse(byte[] output, String apiVersion) {
        ConfigFields answer = decode(output);
        if (!answer.text("apiVersion").equals(apiVersion)) {
            throw new OperationFailure(
                    "exec plugin is configured to use API version " + apiVersion + ", plugin returned version "
                            + (answer.text("apiVersion").isEmpty() ? "none" : answer.text("apiVersion")));
        } else if (!List.of("", "ExecCredential").contains(answer.text("kind"))) {
            throw new OperationFailure("exec plugin returned a " + answer.text("kind") + ", not an ExecCredential");
        } else if (!answer.object("status").isPresent()) {
            throw new OperationFailure("exec plugin didn't return a status field");
        }
        return new ExecCredential(credential(answer.object("status")), expiry(answer.object("status")));
    }

    private static ConfigFields decode(byte[] output) {
        String text = GoString.of(output);
        try {
            return text.stripLeading().startsWith("{") ? ConfigFields.of(Json.read(output)) : ConfigFields.ofYaml(text);
        } catch (OperationFailure quotesTheOutput) {
            throw new OperationFailure("decoding stdout: the exec plugin did not print an ExecCredential in JSON");
        }
    }

    private static Credential credential(ConfigFields status) {
        String token = status.text("token");
        String certificate = status.text("clientCertificateData");
        String key = status.text("clientKeyData");
        if (certificate.isEmpty() != key.isEmpty()) {
            throw new OperationFailure("exec plugin returned only certificate or key, not both");
        } else if (token.isEmpty() && key.isEmpty()) {
            throw new OperationFailure("exec plugin didn't return a token or cert/key pair");
        }
        return new Credential(
                token.isEmpty() ? null : Header.bearer(token),
                key.isEmpty() ? null : ClientCertificate.of(certificate, key));
    }

    private static Instant expiry(ConfigFields status) {
        String time = status.text("expirationTimestamp");
        try {
            return time.isEmpty() ? Instant.MAX : OffsetDateTime.parse(time).toInstant();
        } catch (DateTimeParseException e) {
            throw new OperationFailure("exec plugin returned an expirationTimestamp that is not RFC 3339: " + time, e);
        }
    }
}
