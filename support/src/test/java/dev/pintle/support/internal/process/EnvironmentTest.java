package dev.pintle.support.internal.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Workspace;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
    @AutoClose
    private final Workspace work = new Workspace();

    @Test
    void onlyAbsoluteEntriesOfThePathAreSearchedAndOnlyForExecutables() {
        work.writeExecutable("tool", "");
        work.writeExecutable("relative/tool", "");
        work.write("plain/tool", "");
        Path wanted = work.writeExecutable("bin/tool", "");

        assertThat(withPath(":.:relative:" + work.path("plain") + ":" + work.path("bin"))
                        .executable("tool"))
                .contains(wanted);
        assertThat(withPath(":.:relative").executable("tool")).isEmpty();
    }

    @Test
    void aCommandWithASlashStartsFromTheWorkingFolder() {
        Path tool = work.writeExecutable("bin/tool", "");

        assertThat(withPath("").executable("bin/tool")).contains(tool);
    }

    @Test
    void itsTextShowsNoVariable() {
        assertThat(withPath("secret").toString()).doesNotContain("secret");
    }

    private Environment withPath(String path) {
        return new Environment(Map.of("PATH", path), work.path(""));
    }
}
