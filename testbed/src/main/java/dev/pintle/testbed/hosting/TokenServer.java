package dev.pintle.testbed.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.KeyType;
import java.io.IOException;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Issues the tokens that a registry takes, by Docker's protocol: all that is asked to the {@link Account}, and nothing to others. */
final class TokenServer implements WebServer.Rule {
    static final String NAME = "testbed";

    private final Identity signer;

    TokenServer(Authority authority) {
        this.signer = authority.issue("CN=tokens", KeyType.EC);
    }

    @Override
    public Optional<WebServer.Answer> answer(HttpExchange request) throws IOException {
        String form = request.getRequestURI().getRawQuery() + "&"
                + new String(request.getRequestBody().readAllBytes(), UTF_8);
        boolean isKnown = Account.BASIC.equals(request.getRequestHeaders().getFirst("Authorization"))
                || values(form, "refresh_token").contains(Account.IDENTITY_TOKEN)
                || values(form, "password").contains(Account.PASSWORD);
        if (!isKnown) {
            return Optional.of(WebServer.Answer.of(401, ""));
        }
        List<Map<String, Object>> access = values(form, "scope").stream()
                .flatMap(scopes -> Stream.of(scopes.split(" ", -1)))
                .map(scope -> scope.split(":", 3))
                .filter(parts -> parts.length == 3)
                .map(parts -> Map.of("type", parts[0], "name", parts[1], "actions", List.of(parts[2].split(",", -1))))
                .toList();
        String field = request.getRequestMethod().equals("POST") ? "access_token" : "token";
        return Optional.of(
                WebServer.Answer.of(200, JsonMapper.shared().writeValueAsString(Map.of(field, token(access)))));
    }

    private String token(List<Map<String, Object>> access) {
        try {
            long now = Clock.systemUTC().instant().getEpochSecond();
            String signed = part(Map.of(
                            "typ",
                            "JWT",
                            "alg",
                            "ES256",
                            "x5c",
                            List.of(Base64.getEncoder()
                                    .encodeToString(signer.certificate().getEncoded()))))
                    + "."
                    + part(Map.of(
                            "iss",
                            NAME,
                            "aud",
                            NAME,
                            "sub",
                            Account.USER,
                            "nbf",
                            now - 60,
                            "exp",
                            now + 600,
                            "access",
                            access));
            Signature signature = Signature.getInstance("SHA256withECDSAinP1363Format");
            signature.initSign(signer.keys().getPrivate());
            signature.update(signed.getBytes(UTF_8));
            return signed + "." + Base64.getUrlEncoder().withoutPadding().encodeToString(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String part(Map<String, Object> fields) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(JsonMapper.shared().writeValueAsBytes(fields));
    }

    private static List<String> values(String form, String name) {
        return Stream.of(form.split("&", -1))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .toList();
    }
}
