package dev.pintle.cli.daemon.files;

import java.io.IOException;

/**
 * The client for which a thread works. A process has one working folder and one set of descriptors, so whatever
 * depends on those is asked of this. Threads inherit it from the one that starts them.
 */
public interface Caller {
    /** Absolute, with no link in it. */
    String workingFolder();

    /** Called before a file is made, changed or deleted. */
    void beforeWriting() throws IOException;

    /** Called before a program is started. Says whether the daemon may start it. */
    boolean mayRunPrograms();

    /** Called instead of using a file that is not the same for every process. Returns what to throw. */
    IOException cannotUse(String file);
}
