package dev.pintle.gotemplate.internal.function;

import dev.pintle.gotemplate.internal.budget.TextCache;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.function.Supplier;

/** The outside world as one render sees it. Functions reach it only through {@link FunctionTable#using}. */
public interface Host {
    /** The time, and the zone that Go calls {@code Local}. */
    Clock clock();

    SecureRandom random();

    /** One address of the host, or "" where names are not to be looked up. */
    String resolve(String hostName);

    TextCache<Regexp> regexps();

    /** Makes something random that takes long, such as an RSA key. A unit test's host may hand out one that it has. */
    default <T> T costly(String what, Class<T> type, Supplier<T> maker) {
        return maker.get();
    }
}
