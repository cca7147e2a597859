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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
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
    private final Map<String, Header> anonymousByOrigin = new ConcurrentHashMap<>();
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

    /**
     * The registry may point elsewhere, by a redirect, for an upload or for a next page. As in Helm, its credentials go
     * to any port of its own host. They never go to another host, or from TLS to plain HTTP.
     */
    WebResponse send(WebRequest call, String scope) {
        boolean isOwn = Urls.isSameHost(root, call.url());
        Header known = authorization;
        WebResponse reply = web.send(isOwn && known != null ? call.authorization(known, true) : call);
        if (reply.status() == 401 && isOwn && Urls.isSameHost(root, reply.url())) {
            Credential user = credential.get().orElse(Credential.NONE);
            Optional<Header> fresh = bearerChallenge(reply)
                    .map(challenge -> bearer(challenge, scope, user))
                    .or(user::basic);
            authorization = fresh.orElse(null);
            reply = fresh.map(header -> web.send(call.authorization(header, true)))
                    .orElse(reply);
            boolean lacksScope = bearerChallenge(reply)
                    .filter(challenge -> challenge.parameter("error").equals("insufficient_scope"))
                    .isPresent();
            reply = lacksScope && !user.equals(Credential.NONE) ? reply.toKnownUser() : reply;
        }
        return reply.status() == 401 && !Urls.isSameHost(root, reply.url())
                ? sendAnonymously(call.movedTo(reply.url()), reply, scope)
                : reply;
    }

    /** Answers another server's challenge with a token that anyone can get, and which goes to that origin alone. */
    private WebResponse sendAnonymously(WebRequest call, WebResponse refusal, String scope) {
        String origin = Urls.origin(call.url());
        Header known = anonymousByOrigin.get(origin);
        WebResponse reply = known == null ? refusal : web.send(call.authorization(known, false));
        Optional<Challenge> challenge = bearerChallenge(refusal);
        if (reply.status() != 401 || challenge.isEmpty()) {
            return reply;
        }
        // The other server may know the repository by another name.
        Header fresh =
                bearer(challenge.get(), challenge.get().parameter("scope").isEmpty() ? scope : "", Credential.NONE);
        anonymousByOrigin.put(origin, fresh);
        return web.send(call.authorization(fresh, false));
    }

    private static Optional<Challenge> bearerChallenge(WebResponse refusal) {
        return refusal.headers("WWW-Authenticate").stream()
                .map(Challenge::parse)
                .filter(challenge -> challenge.scheme().equals("bearer"))
                .findFirst();
    }

    private Header bearer(Challenge challenge, String scope, Credential user) {
        return Header.bearer(new TokenService(web, tls, root).token(challenge, scope, user));
    }

    static WebResponse requireSuccess(WebRequest call, WebResponse reply) {
        if (reply.isSuccess()) {
            return reply;
        }
        String errors = jsonOf(reply).items("errors").stream()
                .map(error ->
                        error.text("code").toLowerCase(Locale.ROOT).replace('_', ' ') + ": " + error.text("message"))
                .collect(Collectors.joining("; "));
        throw reply.refusal(call + ": response status code " + reply.status() + ": "
                + (errors.isEmpty() ? reply.reason() : errors) + advice(call, reply));
    }

    private static String advice(WebRequest call, WebResponse reply) {
        String redirect = Urls.isSameOrigin(call.url(), reply.url())
                ? ""
                : "\nThe request was redirected to " + Urls.origin(reply.url());
        if (reply.status() != 401) {
            return redirect;
        }
        return redirect
                + (Urls.isSameHost(call.url(), reply.url())
                        ? "\nThe registry needs a login that is valid for this"
                        : "\nA login is never sent to another host, or from TLS to plain HTTP");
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
