package dev.pintle.gotemplate.internal.sprig;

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
}
