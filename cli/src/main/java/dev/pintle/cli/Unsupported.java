package dev.pintle.cli;

import java.util.List;
import java.util.Locale;

/** Helm's flags that Pintle takes only to refuse them, so that nobody believes a check was made. */
final class Unsupported {
    static final String HEADING = "Helm's flags that are not supported";

    static final Flag VERIFY = Flag.toggle("verify", "Needs provenance checks");
    static final Flag KEYRING = Flag.text("keyring", "The keys for that");
    static final Flag SIGN = Flag.toggle("sign", "Needs provenance signing");
    static final Flag POST_RENDERER = Flag.text("post-renderer", "Needs a plugin");

    static final FlagGroup VERIFYING = new FlagGroup(HEADING, VERIFY, KEYRING);
    static final FlagGroup FOR_RENDERING = new FlagGroup(
            HEADING, VERIFY, KEYRING, POST_RENDERER, Flag.text("post-renderer-args", "An argument for that"));

    private Unsupported() {}

    static void refuse(Arguments arguments) {
        for (Flag flag : List.of(VERIFY, SIGN, POST_RENDERER)) {
            if (flag.type() == Flag.Type.SWITCH
                    ? arguments.isOn(flag)
                    : !arguments.text(flag).isEmpty()) {
                throw new CommandException(
                        "--" + flag.name() + " is not supported: " + flag.help().toLowerCase(Locale.ROOT));
            }
        }
    }
}
