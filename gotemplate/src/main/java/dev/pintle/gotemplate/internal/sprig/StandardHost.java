package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.budget.TextCache;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.SecureRandom;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** A host for templates that need no more than a clock. Names resolve only if it is told to look them up. */
public class StandardHost implements Host {
    private final Clock clock;
    private final boolean resolvesNames;
    private final TextCache<Regexp> regexps;
    private @Nullable SecureRandom random;

    public StandardHost(Clock clock, boolean resolvesNames, TextCache<Regexp> regexps) {
        this.clock = clock;
        this.resolvesNames = resolvesNames;
        this.regexps = regexps;
    }

    public static TextCache<Regexp> newRegexpCache() {
        return new TextCache<>(256 << 10, Regexp::size);
    }

    @Override
    public Clock clock() {
        return clock;
    }

    /** Made on first use, because it loads the JDK's security providers. */
    @Override
    public SecureRandom random() {
        if (random == null) {
            random = new SecureRandom();
        }
        return random;
    }

    @Override
    public String resolve(String hostName) {
        if (!resolvesNames) {
            return "";
        }
        try {
            InetAddress[] addresses = InetAddress.getAllByName(GoString.text(hostName));
            return addresses[random().nextInt(addresses.length)].getHostAddress();
        } catch (UnknownHostException e) {
            throw new GoError("no address found for host " + Quoting.quote(hostName), e);
        }
    }

    @Override
    public TextCache<Regexp> regexps() {
        return regexps;
    }
}
