package dev.pintle.cli;

/** Helm's flags that Pintle takes only to refuse them, so that nobody believes they had an effect. */
final class Unsupported {
    static final String HEADING = "Helm's flags that are not supported";
    static final Flag POST_RENDERER = Flag.text("post-renderer", "Needs a plugin");
    static final FlagGroup FOR_RENDERING =
            new FlagGroup(HEADING, POST_RENDERER, Flag.text("post-renderer-args", "An argument for that"));

    private Unsupported() {}

    static void refuse(Arguments arguments) {
        if (!arguments.text(POST_RENDERER).isEmpty()) {
            throw new CommandException("--post-renderer is not supported: needs a plugin");
        }
    }
}
