package dev.pintle.repository.internal.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.repository.internal.GoFields;
import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebClient;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gets bearer tokens from the realm that a registry names, by Docker's token protocol. */
record TokenService(WebClient web, TlsFiles tls, URI registry) {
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
        List<String> scopes = merged(scope + " " + challenge.parameter("scope"));
        String service = challenge.parameter("service");
        WebRequest call = credential.identityToken().isEmpty()
                ? byLogin(realm, service, scopes, credential)
                : byIdentityToken(realm, service, scopes, credential);
        WebResponse reply = RegistryClient.requireSuccess(call, web.send(call.expectingPromptAnswer()));
        JsonValue answer = RegistryClient.jsonOf(reply);
        String token =
                GoFields.text(answer, GoFields.text(answer, "access_token").isEmpty() ? "token" : "access_token");
        if (token.isEmpty()) {
            throw new OperationFailure("the answer of " + Urls.shown(realm) + " holds no token");
        }
        return token;
    }

    /** One sorted scope for each resource, with all its actions, as in oras-go. Some servers read only the first. */
    private static List<String> merged(String scopes) {
        Set<String> merged = new TreeSet<>();
        Map<String, Set<String>> actionsByResource = new HashMap<>();
        for (String scope : scopes.split(" ", -1)) {
            int end = scope.lastIndexOf(':') + 1;
            if (scope.indexOf(':') + 1 < end) {
                Stream.of(scope.substring(end).split(",", -1))
                        .filter(action -> !action.isEmpty())
                        .forEach(action -> actionsByResource
                                .computeIfAbsent(scope.substring(0, end), resource -> new TreeSet<>())
                                .add(action));
            } else if (!scope.isEmpty()) {
                merged.add(scope);
            }
        }
        actionsByResource.forEach((resource, actions) ->
                merged.add(resource + (actions.contains("*") ? "*" : String.join(",", actions))));
        return List.copyOf(merged);
    }

    private WebRequest byLogin(URI realm, String service, List<String> scopes, Credential credential) {
        String url = service.isEmpty() ? realm.toString() : Urls.withParameter(realm.toString(), "service", service);
        for (String scope : scopes) {
            url = Urls.withParameter(url, "scope", scope);
        }
        WebRequest call = new WebRequest("GET", Urls.parse(url), tls);
        return credential.basic().map(basic -> call.authorization(basic, false)).orElse(call);
    }

    private WebRequest byIdentityToken(URI realm, String service, List<String> scopes, Credential credential) {
        String form = "grant_type=refresh_token&client_id=pintle&service=" + URLEncoder.encode(service, UTF_8)
                + "&scope=" + URLEncoder.encode(String.join(" ", scopes), UTF_8)
                + "&refresh_token=" + URLEncoder.encode(credential.identityToken(), UTF_8);
        return new WebRequest("POST", realm, tls).body("application/x-www-form-urlencoded", form.getBytes(UTF_8));
    }

    /** What a registry's {@code WWW-Authenticate} asks for. The scheme and the parameters' names are in lower case. */
    record Challenge(String scheme, Map<String, String> parameters) {
        private static final Pattern PARAMETER =
                Pattern.compile("([\\w-]++)\\s*+=\\s*+(?:\"((?:[^\"\\\\]|\\\\.)*+)\"|([^\\s,]*+))");

        static Challenge parse(String header) {
            Map<String, String> parameters = new HashMap<>();
            for (Matcher parameter = PARAMETER.matcher(header); parameter.find(); ) {
                parameters.putIfAbsent(
                        parameter.group(1).toLowerCase(Locale.ROOT),
                        requireNonNullElse(parameter.group(2), parameter.group(3))
                                .replaceAll("\\\\(.)", "$1"));
            }
            return new Challenge(header.strip().replaceFirst("\\s.*", "").toLowerCase(Locale.ROOT), parameters);
        }

        /** Empty if it is not there. */
        String parameter(String name) {
            return parameters.getOrDefault(name, "");
        }
    }
}
