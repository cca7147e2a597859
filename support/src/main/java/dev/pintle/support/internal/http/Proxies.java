package dev.pintle.support.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses the proxy for a server: the cluster's own, or else the environment's by Go's rules. */
public final class Proxies {
    private static final Pattern WITH_PORT = Pattern.compile("(?:\\[(.*)]|([^:]*)):(\\d*)");

    private Proxies() {}

    public static Optional<Address> choose(Address server, String proxyUrl, Environment environment) {
        if (!proxyUrl.isEmpty()) {
            return Optional.of(supported(proxyUrl, "proxy-url"));
        }
        String name = server.isSecure() ? "HTTPS_PROXY" : "HTTP_PROXY";
        String url = variable(name, environment);
        return url.isEmpty() || isExempt(server, variable("NO_PROXY", environment))
                ? Optional.empty()
                : Optional.of(supported(url, name));
    }

    public static ProxySelector selector(Optional<Address> proxy) {
        return proxy.map(chosen ->
                        ProxySelector.of(InetSocketAddress.createUnresolved(chosen.bareHost(), chosen.port())))
                .orElse(HttpClient.Builder.NO_PROXY);
    }

    /** What to tell the user about a 407. */
    public static String loginRefusal(Address proxy, Address server) {
        boolean withheld =
                server.isSecure() && !"".equals(System.getProperty("jdk.http.auth.tunneling.disabledSchemes"));
        String refusal = "Proxy Authentication Required: ";
        if (proxy.login().isEmpty()) {
            return refusal + "put a user and a password in the proxy's URL";
        }
        return refusal
                + (withheld
                        ? "Java sends a password to a proxy only with -Djdk.http.auth.tunneling.disabledSchemes="
                        : proxy.hostAndPort() + " refused the user and password in its URL");
    }

    private static Address supported(String url, String setting) {
        Address proxy = Address.parse(url, setting);
        if (!proxy.scheme().equals("http")) {
            throw new OperationFailure(setting + " names a proxy with the unsupported scheme \"" + proxy.scheme()
                    + "\"; use an http:// proxy, which tunnels TLS unread, or forward a local port to the server");
        }
        return proxy;
    }

    private static String variable(String name, Environment environment) {
        String upper = environment.variable(name);
        return upper.isEmpty() ? environment.variable(name.toLowerCase(Locale.ROOT)) : upper;
    }

    private static boolean isExempt(Address server, String exemptions) {
        Optional<InetAddress> ip = IpAddresses.parse(server.bareHost());
        return server.host().equals("localhost")
                || ip.filter(InetAddress::isLoopbackAddress).isPresent()
                || Arrays.stream(exemptions.toLowerCase(Locale.ROOT).split(",", -1))
                        .anyMatch(exemption -> covers(exemption.strip(), server, ip));
    }

    private static boolean covers(String exemption, Address server, Optional<InetAddress> ip) {
        if (exemption.equals("*")) {
            return true;
        } else if (exemption.contains("/")) {
            return ip.isPresent() && isInBlock(ip.get(), exemption);
        }
        Matcher parts = WITH_PORT.matcher(exemption);
        String host = parts.matches() ? requireNonNullElse(parts.group(1), parts.group(2)) : exemption;
        String port = parts.matches() ? parts.group(3) : "";
        return (port.isEmpty() || port.equals(String.valueOf(server.port())))
                && (ip.isPresent()
                        ? ip.equals(IpAddresses.parse(host))
                        : isInDomain(server.host().toLowerCase(Locale.ROOT), host));
    }

    /** A leading dot, or a star and a dot, leaves out the domain itself. */
    private static boolean isInDomain(String host, String domain) {
        String suffix = domain.startsWith("*.") ? domain.substring(1) : domain;
        return suffix.startsWith(".")
                ? host.endsWith(suffix)
                : !suffix.isEmpty() && (host.equals(suffix) || host.endsWith("." + suffix));
    }

    /** The block is written as in {@code 10.0.0.0/8}. A malformed one holds nothing. */
    private static boolean isInBlock(InetAddress address, String block) {
        String[] parts = block.split("/", 2);
        byte[] own = address.getAddress();
        byte[] first = IpAddresses.parse(parts[0]).map(InetAddress::getAddress).orElse(new byte[0]);
        if (own.length != first.length || !parts[1].matches("\\d{1,3}")) {
            return false;
        }
        int hostBits = own.length * 8 - Integer.parseInt(parts[1]);
        return hostBits >= 0
                && new BigInteger(1, own).xor(new BigInteger(1, first)).bitLength() <= hostBits;
    }
}
