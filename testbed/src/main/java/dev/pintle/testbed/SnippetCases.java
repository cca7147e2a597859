package dev.pintle.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * A file of template snippets, one to a line, each followed by what Helm made of it: {@code = «output»} or {@code !
 * reason}. In a snippet, ⏎ is a line break. A snippet that starts with {@code ~ } must fail, but in words of our own, as
 * must any on which Helm reports a crash.
 */
public final class SnippetCases {
    private static final String OUTPUT = "  = ";
    private static final String FAILURE = "  ! ";
    private static final String OWN_WORDS = "~ ";
    private static final Pattern GO_CRASH =
            Pattern.compile("runtime error: (?!integer divide)|reflect[.:]|regexp: Compile");

    private SnippetCases() {}

    public static Stream<DynamicTest> tests(Path file, Program pintle) {
        return tests(Recording.lines(file, SnippetCases::record), pintle);
    }

    /** For cases whose answers are written by hand, because Helm 4.2.0 has none to give. */
    public static Stream<DynamicTest> tests(List<String> lines, Program pintle) {
        return IntStream.range(0, lines.size())
                .filter(i -> isSnippet(lines.get(i)))
                .mapToObj(i -> DynamicTest.dynamicTest(
                        lines.get(i), () -> check(lines.get(i), i + 1 < lines.size() ? lines.get(i + 1) : "", pintle)));
    }

    public static boolean isSnippet(String line) {
        return !line.isEmpty() && !line.startsWith("#") && !isAnswer(line);
    }

    private static boolean isAnswer(String line) {
        return line.startsWith(OUTPUT) || line.startsWith(FAILURE);
    }

    private static void check(String snippet, String recorded, Program pintle) {
        Program.Result result = run(snippet, pintle);
        assertThat(result.err()).as(snippet).doesNotContain("a fault in Pintle");
        if (!result.failed() || !recorded.startsWith(FAILURE)) {
            assertThat(answer(result)).as(snippet).isEqualTo(recorded);
        } else if (!snippet.startsWith(OWN_WORDS) && !GO_CRASH.matcher(recorded).find()) {
            // Of a parse error Helm keeps only the place and the last few words; Pintle says more between them.
            assertThat(Snippets.reason(result))
                    .as(snippet)
                    .containsSubsequence(recorded.substring(FAILURE.length()).split("(?<=\\)): ", 2));
        }
    }

    private static List<String> record(List<String> lines, Program helm) {
        return lines.parallelStream()
                .filter(line -> !isAnswer(line))
                .flatMap(line -> isSnippet(line) ? Stream.of(line, answer(run(line, helm))) : Stream.of(line))
                .toList();
    }

    private static Program.Result run(String line, Program program) {
        String snippet = line.startsWith(OWN_WORDS) ? line.substring(OWN_WORDS.length()) : line;
        return Snippets.job(List.of(snippet.replace("⏎", "\n"))).runWith(program);
    }

    private static String answer(Program.Result result) {
        return result.failed() ? FAILURE + Snippets.reason(result) : OUTPUT + Snippets.output(result);
    }
}
