package dev.pintle.cli.command.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CreateCommandTest {
    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @Test
    void aFinalSlashSparesTheChartThatIsThere() {
        work.write("a/Chart.yaml", "mine");
        work.pintle("create a/");
        assertThat(work.path("a/Chart.yaml")).hasContent("mine");
        assertThat(work.path("a/a/Chart.yaml")).exists();
    }
}
