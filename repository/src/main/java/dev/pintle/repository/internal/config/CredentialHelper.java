package dev.pintle.repository.internal.config;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.GoFields;
import dev.pintle.repository.internal.oci.Credential;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.Subprocess;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A {@code docker-credential-NAME} program, which keeps logins in a keychain or gets them from a cloud. */
record CredentialHelper(String name, Environment environment) {
    private static final String NOT_FOUND = "credentials not found in native keychain";

    /** The helper for the system's keychain, if it is installed. */
    static Optional<CredentialHelper> ofSystem(Environment environment) {
        String name = Environment.WINDOWS
                ? "wincred"
                : System.getProperty("os.name", "").startsWith("Mac")
                        ? "osxkeychain"
                        : environment.executable("pass").isPresent() ? "pass" : "secretservice";
        return Optional.of(new CredentialHelper(name, environment))
                .filter(helper -> environment.executable(helper.program()).isPresent());
    }

    Credential get(String server) {
        String answer = run("get", server);
        try {
            JsonValue login = answer.isEmpty() ? JsonValue.EMPTY : Json.read(answer);
            String user = GoFields.text(login, "Username");
            String secret = GoFields.text(login, "Secret");
            return user.equals("<token>") ? new Credential("", "", secret, "") : Credential.ofLogin(user, secret);
        } catch (OperationFailure mayQuoteTheSecret) {
            throw new OperationFailure(FailureKind.NO_CREDENTIALS, "the answer of " + program() + " is not JSON");
        }
    }

    void store(String server, Credential login) {
        run(
                "store",
                Json.write(JsonValue.EMPTY
                        .with("ServerURL", server)
                        .with("Username", login.username())
                        .with("Secret", login.password())));
    }

    void erase(String server) {
        run("erase", server);
    }

    private String program() {
        return "docker-credential-" + name;
    }

    /** Runs the helper, and returns its output, which is empty if it has no such credentials. */
    private String run(String action, String input) {
        Path program = environment
                .executable(program())
                .filter(found -> !Environment.isPath(name))
                .orElseThrow(
                        () -> new OperationFailure(
                                FailureKind.NO_CREDENTIALS,
                                "exec: \"" + program()
                                        + "\": executable file not found in $PATH; the registry or Docker configuration names it"));
        try {
            Subprocess.Result result = Subprocess.run(environment.process(program, List.of(action)), input);
            String output = GoString.text(result.output()).strip();
            if (result.exitCode() != 0 && !output.equals(NOT_FOUND)) {
                throw new OperationFailure(
                        FailureKind.NO_CREDENTIALS,
                        (program() + " " + action + " failed with exit code " + result.exitCode() + ": " + output + " "
                                        + GoString.text(result.errors()))
                                .strip());
            }
            return result.exitCode() == 0 ? output : "";
        } catch (IOException e) {
            throw new OperationFailure(
                    FailureKind.NO_CREDENTIALS, "cannot run " + program() + ": " + e.getMessage(), e);
        } catch (InterruptedException e) {
            throw Interruption.raise();
        }
    }
}
