package dev.pintle.testbed;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * A file of commands, the files that they run among, and what Helm printed.
 *
 * <pre>
 * -- path      a file's name; its lines follow. A later one of that name replaces it, and a bare "--" removes all
 * $ arguments  a command, split at spaces outside 'quotes', after any NAME=value variables and before any "&lt; file"
 * | text       a line of Helm's standard output
 * ! text       Helm failed, with this first line
 * ? text       written by hand: Pintle's standard error must hold this
 * </pre>
 *
 * <p>␍ is a carriage return, ␂ a byte order mark, and ␃ at the end of a line means that no line feed follows.
 */
public final class CommandCases {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

    private record Case(Map<String, String> files, String command, List<String> answer, List<String> phrases) {}

    private CommandCases() {}

    public static Stream<DynamicTest> tests(Path file, Program pintle) {
        return parse(Recording.lines(file, CommandCases::record)).stream()
                .map(each -> DynamicTest.dynamicTest(each.command(), () -> check(each, pintle)));
    }

    private static void check(Case each, Program pintle) {
        Program.Result result = run(each, pintle);
        assertThat(result.err()).as(each.command()).doesNotContain("a fault in Pintle");
        assertThat(withoutReason(answer(result)))
                .as("%s%n%s", each.command(), result.err())
                .isEqualTo(withoutReason(each.answer()));
        each.phrases()
                .forEach(phrase -> assertThat(result.err()).as(each.command()).contains(phrase));
    }

    private static String withoutReason(List<String> answer) {
        return answer.stream().map(line -> line.startsWith("!") ? "!" : line).collect(Collectors.joining("\n"));
    }

    private static List<String> record(List<String> lines, Program helm) {
        Iterator<Case> cases = parse(lines).iterator();
        List<String> recorded = new ArrayList<>();
        boolean afterCommand = false;
        for (String line : lines) {
            afterCommand = line.startsWith("$ ") || (afterCommand && !isFileHeader(line));
            if (!afterCommand || !isAnswer(line)) {
                recorded.add(line);
            }
            if (line.startsWith("$ ")) {
                recorded.addAll(answer(run(cases.next(), helm)));
            }
        }
        return recorded;
    }

    private static List<Case> parse(List<String> lines) {
        List<Case> cases = new ArrayList<>();
        Map<String, String> files = new HashMap<>();
        String openFile = "";
        for (String line : lines) {
            if (line.equals("--")) {
                files.clear();
                openFile = "";
            } else if (isFileHeader(line)) {
                openFile = line.substring(3);
                files.put(openFile, "");
            } else if (line.startsWith("$ ")) {
                openFile = "";
                cases.add(new Case(Map.copyOf(files), line.substring(2), new ArrayList<>(), new ArrayList<>()));
            } else if (!openFile.isEmpty()) {
                files.merge(
                        openFile,
                        (line + "\n").replace("␃\n", "").replace("␍", "\r").replace("␂", "\uFEFF"),
                        String::concat);
            } else if (isAnswer(line)) {
                cases.get(cases.size() - 1).answer().add(line);
            } else if (line.startsWith("? ")) {
                cases.get(cases.size() - 1).phrases().add(line.substring(2));
            }
        }
        return cases;
    }

    private static boolean isFileHeader(String line) {
        return line.equals("--") || line.startsWith("-- ");
    }

    private static boolean isAnswer(String line) {
        return line.startsWith("|") || line.startsWith("!");
    }

    private static Program.Result run(Case each, Program program) {
        try (Scratch scratch = new Scratch()) {
            each.files().forEach(scratch::write);
            List<String> words = new ArrayList<>(WORD.matcher(each.command())
                    .results()
                    .map(word -> requireNonNullElse(word.group(1), word.group()))
                    .toList());
            Map<String, String> environment =
                    new HashMap<>(Program.Call.in(scratch.path(), words).environment());
            while (words.get(0).matches("[A-Z_]+=.*")) {
                String[] variable = words.remove(0).split("=", 2);
                environment.put(variable[0], variable[1]);
            }
            int redirect = words.indexOf("<");
            String input = redirect < 0 ? "" : requireNonNull(each.files().get(words.get(redirect + 1)));
            Program.Result result = program.run(new Program.Call(
                    scratch.path(), redirect < 0 ? words : words.subList(0, redirect), environment, input));
            String folder = scratch.path().toString();
            return new Program.Result(
                    result.exit(),
                    result.out().replace(folder, "$PWD"),
                    result.err().replace(folder + "/", ""));
        }
    }

    private static List<String> answer(Program.Result result) {
        String text = result.text().replace("\r", "␍").replace("\uFEFF", "␂");
        Stream<String> out = (text.isEmpty() || text.endsWith("\n") ? text : text + "␃")
                .lines()
                .map(line -> line.isEmpty() ? "|" : "| " + line);
        Stream<String> failure = Stream.concat(
                        result.err().lines().filter(line -> line.startsWith("Error: ")), Stream.of("failed"))
                .limit(result.failed() ? 1 : 0);
        return Stream.concat(out, failure.map(line -> "! " + line)).toList();
    }
}
