package dev.pintle.testbed.twins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Plays {@link Scenario}s. {@code -Dpintle.scenario} is a pattern for the names to play. */
public final class Twins {
    /** More than there are cores, since much of a scenario is waiting. */
    private static final int AT_ONCE = 2 * Runtime.getRuntime().availableProcessors();

    private static final Semaphore ROOM = new Semaphore(AT_ONCE, true);
    private static final int MINUTES_PER_COMMAND = 3;

    private final Program helm = Programs.helm();
    private final Map<String, Program> named = Map.of("helm", helm, "helm3", Programs.helm3());
    private final Supplier<List<World>> worlds;
    private final Program candidate;
    private final Map<String, String> files;

    /** Each scenario gets two worlds, Helm's first, and each seat's folder starts with the given files. */
    public Twins(Program candidate, Supplier<List<World>> worlds, Map<String, String> files) {
        this.worlds = worlds;
        this.candidate = candidate;
        this.files = files;
    }

    public static Map<String, String> filesIn(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            Map<String, String> files = new HashMap<>();
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(folder.relativize(file).toString(), Files.readString(file));
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Of every {@code .scenarios} file there. */
    public Stream<DynamicTest> testsIn(Path folder) {
        try (Stream<Path> all = Files.list(folder)) {
            return tests(all.filter(file -> file.toString().endsWith(".scenarios"))
                    .sorted()
                    .map(Scenario::read)
                    .flatMap(List::stream)
                    .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Stream<DynamicTest> tests(List<Scenario> scenarios) {
        Pattern wanted = Pattern.compile(System.getProperty("pintle.scenario", ""));
        return scenarios.stream()
                .filter(scenario -> wanted.matcher(scenario.name()).find())
                .map(scenario -> DynamicTest.dynamicTest(scenario.name(), () -> play(scenario)));
    }

    public void play(Scenario scenario) {
        int room = scenario.needsClusterAlone() ? AT_ONCE : 1;
        List<World> both = worlds.get();
        ROOM.acquireUninterruptibly(room);
        try (Seat helms = new Seat(both.get(0), helm);
                Seat candidates = new Seat(both.get(1), candidate)) {
            files.forEach(helms::write);
            files.forEach(candidates::write);
            scenario.steps().forEach(step -> takeAndExplain(scenario, step, helms, candidates));
        } finally {
            ROOM.release(room);
        }
    }

    private void takeAndExplain(Scenario scenario, Scenario.Step step, Seat helms, Seat candidates) {
        try {
            take(step, scenario.errorPhrases(), helms, candidates);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    scenario.name() + "\n" + step.sign() + " " + step.text() + "\n" + e.getMessage(), e);
        }
    }

    private void take(Scenario.Step step, List<String> errorPhrases, Seat helms, Seat candidates) {
        List<Seat> both = List.of(helms, candidates);
        switch (step.sign()) {
            case "--" -> both.forEach(seat -> seat.write(step.text(), step.content()));
            case ">" -> both.forEach(seat -> seat.perform(step.text()));
            case "&" -> both.forEach(seat -> seat.performDuringNextCommand(step.text()));
            case "=" -> compareReadings(step, candidates);
            case "@" ->
                new Expectations(step, "the candidate")
                        .check(start(step.text(), errorPhrases, candidates).join());
            default -> {
                var helmsRun = start(step.text(), errorPhrases, helms);
                var candidatesRun = start(step.text(), errorPhrases, candidates);
                if (step.sign().equals("~")) {
                    checkDeparture(step, helmsRun.join(), candidatesRun.join());
                } else {
                    compareOutcomes(step, helmsRun.join(), candidatesRun.join());
                }
            }
        }
    }

    private static void checkDeparture(Scenario.Step step, Seat.Outcome helms, Seat.Outcome candidates) {
        new Expectations(step, "the candidate").check(candidates);
        assertThatThrownBy(() -> new Expectations(step, "Helm").check(helms), "Helm does the same")
                .isInstanceOf(AssertionError.class);
    }

    private CompletableFuture<Seat.Outcome> start(String command, List<String> errorPhrases, Seat seat) {
        String[] words = command.split(" ", 2);
        Program program = named.getOrDefault(words[0], seat.program());
        String arguments = (named.containsKey(words[0]) ? words[1] : command)
                .replaceAll(" \\[(--[\\w-]+)]", program.equals(helm) || named.containsKey(words[0]) ? "" : " $1");
        return Background.call(() -> seat.runAndObserve(program, arguments, errorPhrases))
                .orTimeout(MINUTES_PER_COMMAND, TimeUnit.MINUTES);
    }

    private static void compareOutcomes(Scenario.Step step, Seat.Outcome helms, Seat.Outcome candidates) {
        new Expectations(step, "Helm").check(helms);
        new Expectations(step, "the candidate").checkResult(candidates.result());
        assertThat(candidates.result().exit())
                .as("exit code")
                .isEqualTo(helms.result().exit());
        requireSameOutput(
                Masks.output(helms.result().text()),
                Masks.output(candidates.result().text()));
        Difference.between(helms.snapshot(), candidates.snapshot()).ifPresent(difference -> {
            throw new AssertionError("what they left differs\n" + difference);
        });
    }

    /** Controllers may still be changing what is read, so a difference counts only while Helm's own output stands. */
    private void compareReadings(Scenario.Step step, Seat seat) {
        Background.await("Helm to print the same twice", () -> {
            Program.Result helms = seat.run(helm, step.text());
            Program.Result candidates = seat.run(candidate, step.text());
            String expected = Masks.resourceTables(helms.out());
            String actual = Masks.resourceTables(candidates.out());
            if (!actual.equals(expected)
                    && !expected.equals(
                            Masks.resourceTables(seat.run(helm, step.text()).out()))) {
                return false;
            }
            new Expectations(step, "Helm").checkResult(helms);
            new Expectations(step, "the candidate").checkResult(candidates);
            assertThat(candidates.exit()).as("exit code").isEqualTo(helms.exit());
            requireSameOutput(expected, actual);
            return true;
        });
    }

    private static void requireSameOutput(String helms, String candidates) {
        Difference.between(List.of(helms.split("\n", -1)), List.of(candidates.split("\n", -1)))
                .ifPresent(difference -> {
                    throw new AssertionError("standard output differs\n" + difference);
                });
    }
}
