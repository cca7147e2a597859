package dev.pintle.repository.internal.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.repository.internal.web.Call;
import dev.pintle.repository.internal.web.Reply;
import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.Web;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;

/** Gets bearer tokens from the realm that a registry names, by Docker's token protocol. */
record TokenService(Web web, TlsFiles tls, URI registry) {
    /** The scope is what the operation will need, beside what the challenge asks for now. */
    String token(Challenge challenge, String scope, Credential credential) {
        if (!credential.accessToken().isEmpty()) {
            return credential.accessToken();
        }
        URI realm = Urls.parse(challenge.parameter("realm"));
        if (registry.getScheme().equals("https")
                && !realm.getScheme().equalsIgnoreCase("https")
                && !credential.equals(Credential.NONE)) {
            throw new OperationFailure("refusing to send credentials without TLS to " + Urls.shown(realm) + ", which "
                    + registry.getAuthority() + " names as its token server");
        }
        List<String> scopes = Stream.of((scope + " " + challenge.parameter("scope")).split(" ", -1))
                .filter(each -> !each.isEmpty())
                .distinct()
                .toList();
        String service = challenge.parameter("service");
        Call call = credential.identityToken().isEmpty()
                ? byLogin(realm, service, scopes, credential)
                : byIdentityToken(realm, service, scopes, credential);
        Reply reply = Registry.requireSuccess(call, web.send(call));
        JsonValue answer = Registry.jsonOf(reply);
        String token = answer.text(answer.text("access_token").isEmpty() ? "token" : "access_token");
        if (token.isEmpty()) {
            throw new OperationFailure("the answer of " + Urls.shown(realm) + " holds no token");
        }
        return token;
    }

    private Call byLogin(URI realm, String service, List<String> scopes, Credential credential) {
        String url = service.isEmpty() ? realm.toString() : Urls.withParameter(realm.toString(), "service", service);
        for (String scope : scopes) {
            url = Urls.withParameter(url, "scope", scope);
        }
        Call call = new Call("GET", Urls.parse(url), tls);
        return credential.basic().map(basic -> call.authorization(basic, false)).orElse(call);
    }

    private Call byIdentityToken(URI realm, String service, List<String> scopes, Credential credential) {
        String form = "grant_type=refresh_token&client_id=pintle&service=" + URLEncoder.encode(service, UTF_8)
                + "&scope=" + URLEncoder.encode(String.join(" ", scopes), UTF_8)
                + "&refresh_token=" + URLEncoder.encode(credential.identityToken(), UTF_8);
        return new Call("POST", realm, tls).body("application/x-www-form-urlencoded", form.getBytes(UTF_8));
    }
}
