package dev.pintle.support.internal.http;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads IP addresses without ever asking DNS. */
public final class IpAddresses {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern V4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");

    private IpAddresses() {}

    public static Optional<InetAddress> parse(String text) {
        boolean v6 = text.contains(":");
        try {
            // In brackets, the JDK takes it as a literal or not at all.
            return v6 || V4.matcher(text).matches()
                    ? Optional.of(InetAddress.getAllByName(v6 ? "[" + text + "]" : text)[0])
                    : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    /** The block is written as in {@code 10.0.0.0/8}. A malformed one holds nothing. */
    static boolean isIn(InetAddress address, String block) {
        String[] parts = block.split("/", 2);
        byte[] own = address.getAddress();
        byte[] first = parse(parts[0]).map(InetAddress::getAddress).orElse(new byte[0]);
        if (own.length != first.length || !parts[1].matches("\\d{1,3}")) {
            return false;
        }
        int hostBits = own.length * 8 - Integer.parseInt(parts[1]);
        return hostBits >= 0
                && new BigInteger(1, own).xor(new BigInteger(1, first)).bitLength() <= hostBits;
    }
}
