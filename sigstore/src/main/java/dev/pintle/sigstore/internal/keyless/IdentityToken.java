package dev.pintle.sigstore.internal.keyless;

import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebClient;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An OpenID Connect token. It is a credential, so no message holds it. */
final class IdentityToken {
    private static final String GITHUB_URL = "ACTIONS_ID_TOKEN_REQUEST_URL";
    private static final String GITHUB_TOKEN = "ACTIONS_ID_TOKEN_REQUEST_TOKEN";
    private static final Pattern JWT = Pattern.compile("[\\w-]++\\.([\\w-]++)\\.[\\w-]++");

    private final String text;
    private final JsonValue claims;

    private IdentityToken(String text, String complaint) {
        Matcher parts = JWT.matcher(text);
        Check.require(parts.matches(), complaint);
        this.text = text;
        try {
            this.claims = Json.read(Base64.getUrlDecoder().decode(parts.group(1)));
        } catch (OperationFailure | IllegalArgumentException quotesTheToken) {
            throw new OperationFailure(complaint);
        }
    }

    /**
     * From what the user gave, if that is not empty, and else from the environment. A file is read at once, since it
     * may be a pipe. GitHub's tokens last only minutes, so one is asked for at each use.
     */
    static Function<WebClient, IdentityToken> source(String given, Environment environment) {
        String tokenOrFile = given.isEmpty() ? environment.variable("SIGSTORE_ID_TOKEN") : given;
        if (!tokenOrFile.isEmpty()) {
            IdentityToken token = read(tokenOrFile, environment);
            return web -> token;
        }
        Check.require(
                !environment.variable(GITHUB_URL).isEmpty()
                        && !environment.variable(GITHUB_TOKEN).isEmpty(),
                "there is no key and no identity token to sign with\nGive either, or set SIGSTORE_ID_TOKEN. In GitHub Actions, grant the job \"id-token: write\".");
        return web -> fromGitHub(environment, web);
    }

    private static IdentityToken read(String tokenOrFile, Environment environment) {
        Path file = environment.path(tokenOrFile.strip());
        // A token is ASCII, so this takes off a byte order mark and the padding of UTF-16.
        return Files.exists(file)
                ? new IdentityToken(LocalFiles.read(file).replaceAll("[^!-~]", ""), file + " holds no identity token")
                : new IdentityToken(tokenOrFile.strip(), "the identity token is neither a JSON Web Token nor a file");
    }

    private static IdentityToken fromGitHub(Environment environment, WebClient web) {
        URI url = Urls.parse(Urls.withParameter(environment.variable(GITHUB_URL), "audience", "sigstore"));
        WebResponse reply = web.send(new WebRequest("GET", url, TlsFiles.NONE)
                .expectingPromptAnswer()
                .authorization(Header.bearer(environment.variable(GITHUB_TOKEN)), false));
        String complaint = "GitHub Actions gave no identity token (status " + reply.status() + ")";
        Check.require(reply.isSuccess(), complaint);
        try {
            return new IdentityToken(Json.read(reply.body()).text("value"), complaint);
        } catch (OperationFailure quotesTheAnswer) {
            throw new OperationFailure(complaint);
        }
    }

    /** What Fulcio wants signed, as proof that the key is ours. */
    String subject() {
        return claims.text("email").isEmpty() ? claims.text("sub") : claims.text("email");
    }

    Header header() {
        return Header.bearer(text);
    }

    String hiddenIn(String message) {
        return message.replace(text, "***");
    }
}
