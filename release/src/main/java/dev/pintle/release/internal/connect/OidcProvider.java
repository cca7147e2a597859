package dev.pintle.release.internal.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.release.internal.connect.CredentialSource.Credential;
import dev.pintle.release.internal.kubeconfig.AuthProviderFile;
import dev.pintle.release.internal.kubeconfig.ProcessSettings;
import dev.pintle.release.internal.kubeconfig.UserEntry;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.http.HttpClient;
import dev.pintle.support.internal.http.HttpRequest;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.http.Proxies;
import dev.pintle.support.internal.http.UserAgent;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.ClientCertificate;
import dev.pintle.support.internal.tls.ServerTrust;
import dev.pintle.support.internal.tls.Tls;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A kubeconfig's {@code auth-provider: oidc}. When the id-token has expired or is refused, it trades the refresh-token for a
 * new one and saves both, as kubectl does. Requests that need a new token share one refresh.
 */
final class OidcProvider implements CredentialSource {
    /** As in client-go, a token that expires sooner than this counts as expired. */
    private static final Duration MARGIN = Duration.ofSeconds(10);

    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    /** How long another program that has just spent the refresh-token may take to save the new one. */
    private static final Duration RIVALS_SAVE = Duration.ofSeconds(1);

    private static final int MOST_REDIRECTS = 10;
    private static final int LARGEST_ANSWER = 1 << 20;
    private static final String ID_TOKEN = "id-token";
    private static final String REFRESH_TOKEN = "refresh-token";

    private record Answer(int status, JsonValue body) {}

    private final UserEntry user;
    private final @Nullable ClientCertificate certificate;
    private final ProcessSettings process;
    private final HttpClient http;
    private final ReentrantLock refreshing = new ReentrantLock();

    private Map<String, String> config;

    /** The settings as they were last read. If saving has failed, they are older than {@link #config}. */
    private Map<String, String> inFile;

    private volatile @Nullable Header refused;

    OidcProvider(UserEntry user, @Nullable ClientCertificate certificate, ProcessSettings process, HttpClient http) {
        String provider = user.authProvider().text("name");
        if (!provider.equals("oidc")) {
            throw new OperationFailure("the auth-provider \"" + provider + "\" of " + user.label()
                    + " is not supported; use an exec credential plugin, such as gke-gcloud-auth-plugin or kubelogin");
        }
        this.user = user;
        this.certificate = certificate;
        this.process = process;
        this.http = http;
        this.config = user.authProvider().object("config").tree().texts();
        this.inFile = config;
    }

    @Override
    public Credential current() throws InterruptedException {
        refreshing.lockInterruptibly();
        try {
            if (!hasUsableToken()) {
                adoptChangesInFile();
            }
            // With no way to another token, a refused one is sent again, so that the server's answer shows.
            if (!hasUsableToken() && (hasExpired() || !setting(REFRESH_TOKEN).isEmpty())) {
                // No interrupt may cut it off, since many providers take each refresh-token only once.
                Interruption.shield(this::refreshUnlessOvertaken);
            }
            return new Credential(Header.bearer(setting(ID_TOKEN)), certificate);
        } catch (OperationFailure e) {
            throw e.during("getting credentials from the oidc auth-provider of " + user.label());
        } finally {
            refreshing.unlock();
        }
    }

    @Override
    public void rejected(Credential credential) {
        refused = credential.authorization();
    }

    /** Another program may have refreshed the token, and so have used up the refresh-token that was read. */
    private void adoptChangesInFile() {
        Map<String, String> now = AuthProviderFile.read(user).orElse(inFile);
        config = now.equals(inFile) ? config : now;
        inFile = now;
    }

    /** Of programs that start together, as under helmfile, only the first gets new tokens. The others find them in the file. */
    private void refreshUnlessOvertaken() {
        Map<String, String> tokens;
        try {
            tokens = newTokens();
        } catch (OperationFailure e) {
            if (user.file() != null
                    && Deadline.after(RIVALS_SAVE).poll(Duration.ofMillis(200), () -> {
                        adoptChangesInFile();
                        return hasUsableToken();
                    })) {
                return;
            }
            throw e;
        }
        config = new HashMap<>(config);
        config.putAll(tokens);
        refused = null;
        AuthProviderFile.save(user, tokens);
        inFile = config;
    }

    private boolean hasUsableToken() {
        return !hasExpired() && !Header.bearer(setting(ID_TOKEN)).equals(refused);
    }

    /** A token that is missing or is no JWT counts as expired. */
    private boolean hasExpired() {
        String[] parts = setting(ID_TOKEN).split("\\.", -1);
        try {
            return parts.length != 3
                    || !(Json.read(Base64.getUrlDecoder().decode(parts[1]))
                                    .at("exp")
                                    .value()
                            instanceof Number expiry)
                    || expiry.longValue()
                            <= process.clock().instant().plus(MARGIN).getEpochSecond();
        } catch (IllegalArgumentException | OperationFailure notAToken) {
            return true;
        }
    }

    private Map<String, String> newTokens() {
        for (String needed : List.of(REFRESH_TOKEN, "idp-issuer-url", "client-id")) {
            if (setting(needed).isEmpty()) {
                throw new OperationFailure(
                        "no valid id-token, and cannot refresh without " + needed + ". Log in again");
            }
        }
        AuthProviderFile.requireSavable(user, REFRESH_TOKEN);
        Tls tls = new Tls(ServerTrust.of(authorities(), process.environment()), "", null);
        JsonValue tokens = requestTokens(tokenEndpoint(tls), tls);
        if (tokens.text("id_token").isEmpty()) {
            throw new OperationFailure(
                    "the token response has no id_token. The login may have lacked the scope openid");
        }
        // A token that no header can carry fails here, before it is saved.
        Header.bearer(tokens.text("id_token"));
        Map<String, String> changed = new TreeMap<>(Map.of(ID_TOKEN, tokens.text("id_token")));
        if (!tokens.text("refresh_token").isEmpty()) {
            changed.put(REFRESH_TOKEN, tokens.text("refresh_token"));
        }
        return changed;
    }

    private @Nullable String authorities() {
        String data = user.authProvider().object("config").base64("idp-certificate-authority-data");
        String file = setting("idp-certificate-authority");
        return !data.isEmpty()
                ? data
                : file.isEmpty() ? null : LocalFiles.read(process.environment().path(file));
    }

    private String tokenEndpoint(Tls tls) {
        String issuer = setting("idp-issuer-url").replaceFirst("/$", "");
        Answer answer = ask(issuer + "/.well-known/openid-configuration", tls, List.of(), "");
        String endpoint = answer.body().text("token_endpoint");
        if (answer.status() != 200 || endpoint.isEmpty()) {
            throw new OperationFailure(
                    "the issuer's discovery document gives no token_endpoint (status " + answer.status() + ")");
        } else if (issuer.startsWith("https:") && !endpoint.startsWith("https:")) {
            throw new OperationFailure("refusing to send the refresh-token to a token_endpoint without TLS");
        }
        return endpoint;
    }

    /** Providers differ in where they take the client's secret, so as in Go the header is tried first, and then the form. */
    private JsonValue requestTokens(String endpoint, Tls tls) {
        String id = URLEncoder.encode(setting("client-id"), UTF_8);
        String secret = URLEncoder.encode(setting("client-secret"), UTF_8);
        String form = "grant_type=refresh_token&refresh_token=" + URLEncoder.encode(setting(REFRESH_TOKEN), UTF_8);
        Answer answer = ask(endpoint, tls, List.of(Header.basic("Authorization", id, secret)), form);
        if (answer.status() / 100 != 2 || answer.body().at("error").isPresent()) {
            answer = ask(
                    endpoint,
                    tls,
                    List.of(),
                    form + "&client_id=" + id + (secret.isEmpty() ? "" : "&client_secret=" + secret));
        }
        if (answer.status() / 100 != 2 || answer.body().at("error").isPresent()) {
            // Only the error's code is shown, since its description may quote the token.
            String code = answer.body().text("error");
            throw new OperationFailure("failed to refresh token: status " + answer.status()
                    + (code.matches("[a-z]+_[a-z_]+") ? " " + code : "") + ". Log in again");
        }
        return answer.body();
    }

    /** A GET or, with a form, a POST. A redirect may take the form to no other server, and nothing out of TLS. */
    private Answer ask(String url, Tls tls, List<Header> more, String form) {
        String method = form.isEmpty() ? "GET" : "POST";
        List<Header> headers = new ArrayList<>(more);
        headers.addAll(List.of(UserAgent.header(), new Header("Accept", "application/json")));
        if (!form.isEmpty()) {
            headers.add(new Header("Content-Type", "application/x-www-form-urlencoded"));
        }
        URI uri = parse(url);
        Address first = serverOf(uri);
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            Address server = serverOf(uri);
            if (form.isEmpty() ? first.isSecure() && !server.isSecure() : !server.hasOriginOf(first)) {
                throw new OperationFailure("refusing to follow the identity provider's redirect to " + server);
            }
            HttpRequest.Route route =
                    new HttpRequest.Route(server, Proxies.choose(server, "", process.environment()), tls);
            try (HttpResponse response = http.send(new HttpRequest(
                    method, route, HttpRequest.targetOf(uri), headers, form.getBytes(UTF_8), TIMEOUT, TIMEOUT))) {
                Optional<String> location = response.redirect(method);
                if (location.isEmpty()) {
                    return new Answer(
                            response.status(), jsonOrNothing(response.body().readNBytes(LARGEST_ANSWER)));
                }
                uri = uri.resolve(parse(location.get()));
            } catch (IOException e) {
                throw new OperationFailure(server + ": " + e.getMessage());
            }
        }
        throw new OperationFailure(first + ": stopped after " + MOST_REDIRECTS + " redirects");
    }

    private static URI parse(String url) {
        try {
            return new URI(url);
        } catch (URISyntaxException e) {
            throw new OperationFailure("the identity provider has an invalid URL: " + e.getReason());
        }
    }

    private static Address serverOf(URI url) {
        return Address.of(url)
                .filter(address -> address.scheme().matches("https?"))
                .orElseThrow(() -> new OperationFailure("the identity provider's URL is no web address"));
    }

    private static JsonValue jsonOrNothing(byte[] body) {
        try {
            return Json.read(body);
        } catch (OperationFailure notJson) {
            return JsonValue.MISSING;
        }
    }

    private String setting(String name) {
        return config.getOrDefault(name, "");
    }
}
