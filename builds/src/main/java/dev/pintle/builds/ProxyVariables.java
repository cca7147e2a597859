package dev.pintle.builds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLEncoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says a build tool's proxies in the variables that Helm reads. */
final class ProxyVariables {
    private static final Pattern NETWORK = Pattern.compile("(\\d+)(?:\\.(\\d+))?(?:\\.(\\d+))?(?:\\.\\*)+");

    private ProxyVariables() {}

    /** As in Maven, a proxy for http also serves https unless that has its own. */
    static Map<String, String> over(Map<String, String> environment, List<ProxyServer> active, Consumer<String> warn) {
        Optional<ProxyServer> http = first(active, "http");
        Optional<ProxyServer> https = first(active, "https").or(() -> http);
        if (https.isEmpty()) {
            return environment;
        }
        Map<String, String> variables = new HashMap<>(environment);
        http.ifPresent(proxy -> variables.put("HTTP_PROXY", url(proxy)));
        variables.put("HTTPS_PROXY", url(https.get()));
        Stream<String> exempt = Stream.concat(http.stream(), https.stream())
                .flatMap(ProxyVariables::nonProxyHosts)
                .distinct()
                .flatMap(pattern -> exemption(pattern, warn));
        Stream<String> own = Stream.ofNullable(environment.getOrDefault("NO_PROXY", environment.get("no_proxy")));
        variables.put("NO_PROXY", Stream.concat(exempt, own).collect(Collectors.joining(",")));
        return variables;
    }

    private static Optional<ProxyServer> first(List<ProxyServer> proxies, String protocol) {
        return proxies.stream()
                .filter(proxy -> protocol.equalsIgnoreCase(proxy.protocol()))
                .findFirst();
    }

    private static String url(ProxyServer proxy) {
        String user = escaped(proxy.user());
        String login = user.isEmpty() ? "" : user + ":" + escaped(proxy.password()) + "@";
        return "http://" + login + proxy.host() + ":" + proxy.port();
    }

    private static String escaped(@Nullable String text) {
        return URLEncoder.encode(requireNonNullElse(text, ""), UTF_8).replace("+", "%20");
    }

    private static Stream<String> nonProxyHosts(ProxyServer proxy) {
        return Arrays.stream(requireNonNullElse(proxy.nonProxyHosts(), "").split("[|,]", -1))
                .map(String::strip)
                .filter(pattern -> !pattern.isEmpty());
    }

    /** NO_PROXY has domains and networks where Java has stars. */
    private static Stream<String> exemption(String pattern, Consumer<String> warn) {
        Matcher network = NETWORK.matcher(pattern);
        if (network.matches()) {
            int bits = network.group(3) != null ? 24 : network.group(2) != null ? 16 : 8;
            return Stream.of(network.group(1) + "." + requireNonNullElse(network.group(2), "0") + "."
                    + requireNonNullElse(network.group(3), "0") + ".0/" + bits);
        } else if (pattern.lastIndexOf('*') <= 0) {
            return Stream.of(pattern.replaceFirst("^\\*(?=.)", ""));
        }
        warn.accept("nonProxyHosts: " + pattern + " is left out, since a * can only start a name or end an IP address");
        return Stream.empty();
    }
}
