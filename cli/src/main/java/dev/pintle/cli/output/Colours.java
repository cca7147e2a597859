package dev.pintle.cli.output;

import dev.pintle.release.Status;

/** Helm's colours for a terminal. */
public record Colours(boolean areOn) {
    public String heading(String text) {
        return painted(text, 1, 22);
    }

    public String namespace(String text) {
        return painted(text, 36, 0);
    }

    public String added(String text) {
        return painted(text, 32, 0);
    }

    public String removed(String text) {
        return painted(text, 31, 0);
    }

    public String changed(String text) {
        return painted(text, 33, 0);
    }

    public String status(Status status) {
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
