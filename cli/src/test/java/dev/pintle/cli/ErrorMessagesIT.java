package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.cluster.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * All that commands say of a mistake. A case is {@code == title}, {@code $ command}, the files of a chart
 * after {@code -- name} lines, and {@code -- stderr}. {@code -Dpintle.record=errors} writes that part afresh. A command that succeeds has {@code -- exit 0} after it and, if Helm lacks the command, what it printed.
 */
class ErrorMessagesIT {
    private static final Path FOLDER = Path.of("src/test/resources/errors");
    private static final String STDERR = "-- stderr\n";

    @TestFactory
    Stream<DynamicTest> messages() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String name : List.of("yaml.txt", "templates.txt", "rejected.txt", "values.txt")) {
            for (String text : casesIn(FOLDER.resolve(name))) {
                tests.add(DynamicTest.dynamicTest(
                        text.lines().findFirst().orElseThrow(),
                        () -> assertThat(rerun(text)).isEqualTo(text)));
            }
        }
        return tests.stream();
    }

    private static List<String> casesIn(Path file) throws IOException {
        List<String> cases = List.of(Files.readString(file).split("(?m)^(?=== )", -1));
        if (System.getProperty("pintle.record", "").equals("errors")) {
            cases = cases.stream().map(ErrorMessagesIT::rerun).toList();
            Files.writeString(file, String.join("", cases));
        }
        return cases;
    }

    private static String rerun(String text) {
        String input = text.contains(STDERR) ? text.substring(0, text.indexOf(STDERR)) : text;
        List<String> parts = List.of(input.split("(?m)^-- ", -1));
        try (Desk desk = new Desk()) {
            desk.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0, icon: 'https://example.com/c.png'}");
            for (String file : parts.subList(1, parts.size())) {
                desk.write("c/" + file.substring(0, file.indexOf('\n')), file.substring(file.indexOf('\n') + 1));
            }
            return input
                    + STDERR
                    + errorOf(
                            parts.get(0)
                                    .lines()
                                    .skip(1)
                                    .map(line -> line.substring(2))
                                    .toList(),
                            desk);
        }
    }

    /** All commands but the last succeed. */
    private static String errorOf(List<String> commands, Desk desk) {
        String namespace = "NAMESPACE";
        if (commands.get(0).startsWith("install")) {
            namespace = Cluster.shared().newNamespace();
            desk.set("KUBECONFIG", Cluster.shared().kubeconfig(namespace).toString());
        }
        commands.subList(0, commands.size() - 1).forEach(desk::pintle);
        String last = commands.get(commands.size() - 1);
        desk.set("PINTLE_ADVICE", last.startsWith("PINTLE_ADVICE=off ") ? "off" : "");
        Program.Result result = desk.run(InProcess.PINTLE, last.replace("PINTLE_ADVICE=off ", ""), "");
        assertThat(result.err()).doesNotContain("a fault in Pintle");
        boolean showsOutput = last.matches("(values|dependency tree|lint .*--strict-values).*");
        return (result.err()
                        + (result.exit() == 1 ? "" : "-- exit " + result.exit() + "\n")
                        + (showsOutput ? result.text().replaceAll("(?<=[^ \n│]) {3,}", "  ") : ""))
                .replace(namespace, "NAMESPACE")
                .replace(desk.path("") + "/", "");
    }
}
