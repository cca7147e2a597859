package dev.pintle.support.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.math.BigInteger;
import java.net.InetAddress;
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

    private static Address supported(String url, String setting) {
        Address proxy = Address.parseProxy(url, setting);
        if (!proxy.scheme().matches("https?") && !proxy.isSocks()) {
            throw new OperationFailure(setting + " names a proxy with the unsupported scheme \"" + proxy.scheme()
                    + "\"; use http, https or socks5");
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
