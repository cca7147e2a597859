package dev.pintle.maven;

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
import org.apache.maven.settings.Proxy;
import org.jspecify.annotations.Nullable;

/** Says the proxies of settings.xml in the variables that Helm reads. */
final class ProxyVariables {
    private static final Pattern NETWORK = Pattern.compile("(\\d+)(?:\\.(\\d+))?(?:\\.(\\d+))?(?:\\.\\*)+");

    private ProxyVariables() {}

    /** As in Maven, a proxy for http also serves https unless that has its own. */
    static Map<String, String> over(Map<String, String> environment, List<Proxy> active, Consumer<String> warn) {
        Optional<Proxy> http = first(active, "http");
        Optional<Proxy> https = first(active, "https").or(() -> http);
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

    private static Optional<Proxy> first(List<Proxy> proxies, String protocol) {
        return proxies.stream()
                .filter(proxy -> protocol.equalsIgnoreCase(proxy.getProtocol()))
                .findFirst();
    }

    private static String url(Proxy proxy) {
        String user = escaped(proxy.getUsername());
        String login = user.isEmpty() ? "" : user + ":" + escaped(proxy.getPassword()) + "@";
        return "http://" + login + proxy.getHost() + ":" + proxy.getPort();
    }

    private static String escaped(@Nullable String text) {
        return URLEncoder.encode(requireNonNullElse(text, ""), UTF_8).replace("+", "%20");
    }

    private static Stream<String> nonProxyHosts(Proxy proxy) {
        return Arrays.stream(requireNonNullElse(proxy.getNonProxyHosts(), "").split("[|,]", -1))
                .map(String::strip)
                .filter(pattern -> !pattern.isEmpty());
    }

    /** NO_PROXY has domains and networks where Maven has stars. */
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
