package dev.pintle.repository.internal.oci;

import dev.pintle.repository.internal.oci.TokenService.Challenge;
import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebClient;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Requests to one registry for one operation. It logs in when it is challenged, and again when a token expires. */
public final class RegistryClient {
    public static final String DOCKER_HUB = "registry-1.docker.io";

    /** Helm has none. This lets the largest chart through a slow line. */
    private static final Duration TIMEOUT = Duration.ofMinutes(30);

    /** Long enough for a registry that first fetches from another. */
    private static final Duration SILENCE = Duration.ofMinutes(1);

    private final WebClient web;
    private final TlsFiles tls;
    private final URI root;
    private final Supplier<Optional<Credential>> credential;
    private volatile @Nullable Header authorization;

    /** The credential is looked for only when the registry asks, since that may run a helper. */
    public RegistryClient(
            WebClient web, String host, boolean plainHttp, TlsFiles tls, Supplier<Optional<Credential>> credential) {
        this.web = web;
        this.tls = tls;
        this.root = Urls.parse(
                (plainHttp ? "http://" : "https://") + (host.equals("docker.io") ? DOCKER_HUB : host) + "/v2/");
        this.credential = credential;
    }

    /** Fails unless the registry lets the user in. */
    public void ping() {
        WebRequest call = call("GET", root);
        requireSuccess(call, send(call, ""));
    }

    URI url(String path) {
        return root.resolve(path);
    }

    WebRequest call(String method, URI url) {
        return new WebRequest(method, url, tls).timeout(TIMEOUT, SILENCE);
    }

    /** The registry may point to another server, for an upload or a next page. That one gets no credentials. */
    WebResponse send(WebRequest call, String scope) {
        boolean isOwn = Urls.isSameOrigin(root, call.url());
        Header known = authorization;
        WebResponse reply = web.send(isOwn && known != null ? call.authorization(known, false) : call);
        if (reply.status() != 401 || !isOwn || !Urls.isSameOrigin(root, reply.url())) {
            return reply;
        }
        Optional<Header> fresh = answer(
                reply.headers("WWW-Authenticate").stream().map(Challenge::parse).toList(), scope);
        authorization = fresh.orElse(null);
        return fresh.map(header -> web.send(call.authorization(header, false))).orElse(reply);
    }

    private Optional<Header> answer(List<Challenge> challenges, String scope) {
        Credential user = credential.get().orElse(Credential.NONE);
        return challenges.stream()
                .filter(challenge -> challenge.scheme().equals("bearer"))
                .findFirst()
                .map(challenge -> Header.bearer(new TokenService(web, tls, root).token(challenge, scope, user)))
                .or(user::basic);
    }

    static WebResponse requireSuccess(WebRequest call, WebResponse reply) {
        if (reply.isSuccess()) {
            return reply;
        }
        String errors = jsonOf(reply).items("errors").stream()
                .map(error ->
                        error.text("code").toLowerCase(Locale.ROOT).replace('_', ' ') + ": " + error.text("message"))
                .collect(Collectors.joining("; "));
        throw new OperationFailure(
                call + ": response status code " + reply.status() + ": " + (errors.isEmpty() ? reply.reason() : errors)
                        + (reply.status() == 401 ? "\nThe registry needs a login that is valid for this" : ""));
    }

    /** Missing if it is not JSON, as from a proxy on the way. */
    static JsonValue jsonOf(WebResponse reply) {
        try {
            return Json.read(reply.body());
        } catch (OperationFailure notJson) {
            return JsonValue.MISSING;
        }
    }
}
