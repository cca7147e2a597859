package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.ErrorCases;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** All that commands print about a mistake, for the cases that need no cluster. */
class ErrorMessagesTest {
    @TestFactory
    Stream<DynamicTest> messages() {
        return cases(command -> !needsCluster(command), ErrorMessagesTest::answer);
    }

    static Stream<DynamicTest> cases(Predicate<String> chosen, ErrorCases.Runner runner) {
        return Stream.of("explanations.txt", "rejected.txt", "values.txt")
                .flatMap(name -> ErrorCases.tests(Path.of("src/test/resources/errors", name), chosen, runner));
    }

    static boolean needsCluster(String command) {
        return command.startsWith("install");
    }

    /** Standard error, then {@code -- exit N} unless that is 1, then the output of a command that Helm lacks. */
    static String answer(List<String> commands, Workspace work) {
        commands.subList(0, commands.size() - 1).forEach(command -> work.succeed(InProcess.PINTLE, command));
        String last = commands.get(commands.size() - 1);
        work.set("PINTLE_ADVICE", last.startsWith("PINTLE_ADVICE=off ") ? "off" : "");
        Program.Result result = work.run(InProcess.PINTLE, last.replace("PINTLE_ADVICE=off ", ""), "");
        assertThat(result.err()).doesNotContain("a fault in Pintle");
        boolean showsOutput = last.matches("(values|dependency tree|lint .*--strict-values).*");
        return result.err()
                + (result.exit() == 1 ? "" : "-- exit " + result.exit() + "\n")
                + (showsOutput ? result.text().replaceAll("(?<=[^ \n│]) {3,}", "  ") : "");
    }
}
