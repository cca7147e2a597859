package dev.pintle.release.internal.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** Adds an OpenID provider that takes each refresh-token once. The cluster takes every token but those in {@link #revoked}. */
abstract class WithAnIdentityProvider extends AtAWorkstation {
    static final String EXPIRED = token("old", Workstation.START.plusSeconds(9));
    static final String VALID = token("valid", Workstation.START.plusSeconds(11));

    /** In a kubeconfig, {@code ISSUER} and {@code EXPIRED} stand for the provider's URL and that token. */
    static final String KUBECONFIG = """
            # Keep this comment.
            apiVersion: v1
            kind: Config
            current-context: x
            contexts: [{name: x, context: {cluster: c, user: u}}]
            clusters: [{name: c, cluster: {server: 'https://ADDRESS', certificate-authority: ca.pem}}]
            users:
            - name: zoë
              user: {token: untouched} # And this one.
            - name: u
              user:
                auth-provider:
                  name: oidc
                  config:
                    client-id: my app
                    client-secret: secret&
                    id-token: 'EXPIRED'
                    idp-certificate-authority: ca.pem
                    idp-issuer-url: ISSUER
                    refresh-token: 'secret-0'
            """;

    static final String AS_JSON = """
            {
              "current-context": "x",
              "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
              "clusters": [{"name": "c", "cluster": {"server": "https://ADDRESS", "certificate-authority": "ca.pem", "disable-compression": true}}],
              "preferences": null,
              "users": [{"name": "u", "user": {"auth-provider": {"name": "oidc", "config": {
                "client-id": "zoë 😀", "idp-certificate-authority": "ca.pem", "idp-issuer-url": "ISSUER", "refresh-token": "secret-0"}}}}]
            }
            """;

    @AutoClose
    final LoopbackServer provider = LoopbackServer.secure(Identity.SERVER);

    final AtomicInteger refreshes = new AtomicInteger();
    final Set<String> revoked = ConcurrentHashMap.newKeySet();
    volatile LoopbackServer.Handler tokenEndpoint = this::rotate;

    @BeforeEach
    void serve() {
        provider.answerWith(call -> {
            if (call.line().equals("GET /realm/.well-known/openid-configuration")) {
                call.reply(200, "{\"token_endpoint\": \"https://" + provider.address() + "/token\"}");
            } else {
                tokenEndpoint.answer(call);
            }
        });
        desk.server.answerWith(call -> call.reply(revoked.contains(bearer(call)) ? 401 : 200, "ok"));
    }

    void rotate(LoopbackServer.Call call) throws IOException {
        if (call.body().startsWith("grant_type=refresh_token&refresh_token=secret-" + refreshes)) {
            int count = refreshes.incrementAndGet();
            call.reply(
                    200,
                    "{\"access_token\": \"a\", \"id_token\": \"" + issued(count) + "\", \"refresh_token\": \"secret-"
                            + count + "\"}");
        } else {
            call.reply(400, "{\"error\": \"invalid_grant\"}");
        }
    }

    Path write(String name, String kubeconfig) throws IOException {
        return desk.write(
                name,
                kubeconfig
                        .replace("ISSUER", "https://" + provider.address() + "/realm/")
                        .replace("EXPIRED", EXPIRED));
    }

    /** The token of that refresh. Each lasts a day longer than the one before. */
    static String issued(int refresh) {
        return token("issued", Workstation.START.plus(Duration.ofDays(36_500 + refresh)));
    }

    static String bearer(LoopbackServer.Call call) {
        return String.join(",", call.header("Authorization")).replace("Bearer ", "");
    }

    private static String token(String subject, Instant expiry) {
        String claims = "{\"sub\":\"" + subject + "\",\"exp\":" + expiry.getEpochSecond() + "}";
        return "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims.getBytes(UTF_8)) + ".secret";
    }
}
