package dev.pintle.gotemplate.internal.sprig;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bouncycastle.util.IPAddress;

/** IP address literals. Nothing here looks up a name. */
public final class IpAddresses {
    /** Go refuses leading zeros, which other readers take for octal. */
    private static final Pattern VERSION_4 =
            Pattern.compile("(?:(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)(?:\\.(?!\\z)|\\z)){4}");

    private IpAddresses() {}

    public static boolean isVersion4(String text) {
        return VERSION_4.matcher(text).matches();
    }

    public static boolean isVersion6(String text) {
        return IPAddress.isValidIPv6(text);
    }

    public static Optional<InetAddress> parse(String text) {
        boolean v6 = text.contains(":");
        try {
            // In brackets, the JDK takes it as a literal or not at all.
            return v6 || isVersion4(text)
                    ? Optional.of(InetAddress.getAllByName(v6 ? "[" + text + "]" : text)[0])
                    : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }
}
