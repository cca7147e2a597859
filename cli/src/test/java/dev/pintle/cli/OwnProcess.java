package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Locale;

/** Pintle as a program that other programs can start. */
final class OwnProcess {
    private OwnProcess() {}

    /** Writes a launcher of the classes under test. */
    static Path install(Desk desk, String name) {
        Path file = desk.write(
                name,
                String.format(
                        Locale.ROOT,
                        "#!/bin/sh\nexec '%s' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Dpintle.program=\"$0\" -cp '%s' %s \"$@\"\n",
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        System.getProperty("java.class.path"),
                        Main.class.getName()));
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }
}
