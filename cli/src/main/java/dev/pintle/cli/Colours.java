package dev.pintle.cli;

import dev.pintle.release.Status;

/** Helm's colours for a terminal. */
record Colours(boolean areOn) {
    static Colours of(Settings settings) {
        return of(settings, "");
    }

    /** With helm-diff's switch and variable on top of Helm's. */
    static Colours forDiff(Settings settings) {
        return settings.arguments().isOn(DiffFlags.NO_COLOR)
                ? new Colours(false)
                : of(settings, settings.invocation().variable("HELM_DIFF_COLOR"));
    }

    private static Colours of(Settings settings, String preset) {
        Invocation invocation = settings.invocation();
        String general = invocation.variable("NO_COLOR").isEmpty() ? invocation.variable("HELM_COLOR") : "never";
        String mode = preset.isEmpty() ? general : preset;
        for (Arguments.Setting setting : settings.arguments().settings()) {
            mode = setting.isOf(GlobalFlags.COLOR) || setting.isOf(GlobalFlags.COLOUR) ? setting.value() : mode;
        }
        if (!mode.equals(general) && Flag.Type.SWITCH.accepts(mode)) {
            return new Colours(Arguments.isTrue(mode));
        }
        boolean suitsOutput = invocation.host().writesToTerminal()
                && !invocation.variable("TERM").equals("dumb");
        return new Colours(mode.equals("always") || (suitsOutput && !mode.equals("never")));
    }

    String heading(String text) {
        return painted(text, 1, 22);
    }

    String namespace(String text) {
        return painted(text, 36, 0);
    }

    String added(String text) {
        return painted(text, 32, 0);
    }

    String removed(String text) {
        return painted(text, 31, 0);
    }

    String changed(String text) {
        return painted(text, 33, 0);
    }

    String status(Status status) {
        return switch (status) {
            case DEPLOYED -> painted(status.toString(), 32, 0);
            case FAILED, UNKNOWN -> painted(status.toString(), 31, 0);
            case PENDING_INSTALL, PENDING_UPGRADE, PENDING_ROLLBACK, UNINSTALLING -> painted(status.toString(), 33, 0);
            case SUPERSEDED, UNINSTALLED -> status.toString();
        };
    }

    private String painted(String text, int on, int off) {
        return areOn ? "\033[" + on + "m" + text + "\033[" + off + "m" : text;
    }
}
