package dev.pintle.chart;

import dev.pintle.testbed.ErrorCases;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The whole message and explanation for mistakes in templates. */
class ErrorMessagesTest {
    @TestFactory
    Stream<DynamicTest> messages() {
        return Stream.of("yaml.txt", "templates.txt")
                .flatMap(name -> ErrorCases.tests(
                        Path.of("src/test/resources/errors", name), command -> true, ErrorMessagesTest::answer));
    }

    private static String answer(List<String> commands, Workspace work) {
        String command = commands.get(0);
        work.set("PINTLE_ADVICE", command.startsWith("PINTLE_ADVICE=off ") ? "off" : "");
        Program.Result result = work.run(ChartCommands.PINTLE, command.replace("PINTLE_ADVICE=off ", ""), "");
        return result.err() + (result.failed() ? "" : "-- exit 0\n");
    }
}
