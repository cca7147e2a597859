package dev.pintle.cli;

import dev.pintle.testbed.Workspace;
import java.nio.file.Path;
import java.util.Locale;

/** Pintle as a program that other programs can start. */
public final class OwnProcess {
    private OwnProcess() {}

    /** Writes a launcher of the classes under test. */
    public static Path install(Workspace work, String name) {
        return work.writeExecutable(
                name,
                String.format(
                        Locale.ROOT,
                        "#!/bin/sh\nexec '%s' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Dpintle.program=\"$0\" -cp '%s' %s \"$@\"\n",
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        System.getProperty("java.class.path"),
                        Main.class.getName()));
    }
}
