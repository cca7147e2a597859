package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Holds the warnings about values against public charts. {@code -Dpintle.corpus} names the folder with cases.tsv. */
@EnabledIfSystemProperty(named = "pintle.corpus", matches = ".+")
class RealValuesTest {
    private static final Pattern KEY = Pattern.compile("^[ -]*([A-Za-z]\\w{3,}):(?: .*)?$");
    private static final int TYPOS = 200;

    private static final Map<Path, Chart> CHARTS = new ConcurrentHashMap<>();

    private record Case(String name, Path archive, String values) {
        Chart chart() {
            return CHARTS.computeIfAbsent(archive, Chart::load);
        }

        String render(Values given, List<Warning> warnings) {
            RenderRequest.Builder request = RenderRequest.builder()
                    .kubeVersion("1.34.0")
                    .validateSchema(false)
                    .values(given);
            request.onWarning(
                    warning -> warnings.addAll(warning.kind() == Warning.Kind.OTHER ? List.of() : List.of(warning)));
            try {
                return new String(chart().render(request.build()).toBytes(), UTF_8);
            } catch (ChartException e) {
                return "refused";
            }
        }
    }

    @Test
    void aChartsOwnValuesHaveNoUnusedKeysAndNoChangedScalars() throws IOException {
        for (Case each : cases()) {
            List<Warning> warnings = new ArrayList<>();
            if (each.values().isEmpty()) {
                each.render(Values.empty(), warnings);
                assertThat(warnings).as(each.name()).isEmpty();
                each.render(parse(new String(each.chart().show(Chart.Part.VALUES), UTF_8)), warnings);
                assertThat(warnings).as(each.name()).allMatch(warning -> warning.kind() == Warning.Kind.DUPLICATE_KEY);
            }
        }
    }

    @Test
    void deletingAnUnusedKeyChangesNothing(TestReporter reporter) throws IOException {
        for (Case each : cases()) {
            List<Warning> warnings = new ArrayList<>();
            String output = each.values().isEmpty() ? "" : each.render(parse(each.values()), warnings);
            for (Warning warning : warnings) {
                reporter.publishEntry(each.name(), warning.toString());
                if (warning.kind() == Warning.Kind.UNUSED_KEY) {
                    assertThat(isWithoutEffect(
                                    each,
                                    each.values(),
                                    warning.location().orElseThrow().line() - 1,
                                    output))
                            .as("%s: %s", each.name(), warning)
                            .isTrue();
                }
            }
        }
    }

    /** A typo in a label's name, or in a map that is copied out whole, reaches the output, so nobody may call it unused. */
    @Test
    void seededTyposAreCaught(TestReporter reporter) throws IOException {
        Random random = new Random(Long.getLong("pintle.seed", 1));
        List<Case> cases = cases().stream()
                .filter(each -> !keyLines(each.values()).isEmpty())
                .toList();
        int caught = 0;
        int withoutEffect = 0;
        for (int i = 0; i < TYPOS; i++) {
            Case each = cases.get(random.nextInt(cases.size()));
            int line = keyLines(each.values())
                    .get(random.nextInt(keyLines(each.values()).size()));
            String mistyped = withTypo(each.values(), line, random);
            List<Warning> warnings = new ArrayList<>();
            String output = each.render(parse(mistyped), warnings);
            boolean isCaught = warnings.stream().anyMatch(warning -> covers(warning, mistyped, line));
            boolean isIdle = isWithoutEffect(each, mistyped, line, output);
            String which = each.name() + ":" + (line + 1) + " "
                    + mistyped.lines().toList().get(line).strip();
            assertThat(isIdle || !isCaught).as(which).isTrue();
            caught += isCaught ? 1 : 0;
            withoutEffect += isIdle ? 1 : 0;
            if (isIdle && !isCaught) {
                reporter.publishEntry("missed", which);
            }
        }
        reporter.publishEntry(
                "typos", caught + " caught of " + TYPOS + ", of which " + withoutEffect + " leave no trace");
        assertThat(caught).isGreaterThan(withoutEffect * 3 / 4);
    }

    @Test
    void aChartComparedWithItselfHasNoDifference(TestReporter reporter) throws IOException {
        List<Case> cases = cases();
        for (Case each : cases) {
            ValuesDiff diff = each.chart().diffValues(Chart.load(each.archive()), parse(each.values()));
            assertThat(diff.changes()).as(each.name()).isEmpty();
            assertThat(diff.affectedKeys()).as(each.name()).isEmpty();
        }
        reporter.publishEntry(
                "compared",
                cases.size() + " cases of "
                        + cases.stream().map(Case::archive).distinct().count() + " charts");
    }

    /** Each chart's defaults are given to the next chart, and to all others of its name. */
    @Test
    void deletingTheKeysThatAreNoLongerReadChangesNothing(TestReporter reporter) throws IOException {
        List<Case> charts =
                cases().stream().filter(each -> each.values().isEmpty()).toList();
        int pairs = 0;
        int keys = 0;
        for (int i = 0; i < charts.size(); i++) {
            Chart old = charts.get(i).chart();
            Values values = parse(new String(old.show(Chart.Part.VALUES), UTF_8));
            for (int j = 0; j < charts.size(); j++) {
                Case next = charts.get(j);
                boolean isPair = j == i + 1 || (j != i && next.chart().name().equals(old.name()));
                List<String> once = isPair ? lines(next, values.toMap()) : List.of();
                if (once.size() > 1) {
                    List<String> unread = old.diffValues(next.chart(), values).affectedKeys().stream()
                            .filter(key -> key.problem() == ValuesDiff.AffectedKey.Problem.UNREAD)
                            .map(ValuesDiff.AffectedKey::key)
                            .toList();
                    Map<String, ?> rest = values.toMap();
                    delete(rest, "", unread);
                    assertThat(isAlike(once, lines(next, values.toMap()), lines(next, rest)))
                            .as("%s to %s", charts.get(i).name(), next.name())
                            .isTrue();
                    pairs++;
                    keys += unread.size();
                }
            }
        }
        reporter.publishEntry("deleted", keys + " keys in " + pairs + " pairs");
        assertThat(keys).isPositive();
    }

    private static List<String> lines(Case each, Map<String, ?> values) {
        return each.render(Values.builder().map(values).build(), new ArrayList<>())
                .lines()
                .toList();
    }

    private static void delete(@Nullable Object value, String path, List<String> keys) {
        if (value instanceof Map<?, ?> map) {
            Function<Object, String> pathOf =
                    key -> (path.isEmpty() ? "" : path + ".") + key.toString().replace(".", "\\.");
            map.keySet().removeIf(key -> keys.contains(pathOf.apply(key)));
            map.forEach((key, inner) -> delete(inner, pathOf.apply(key), keys));
        } else if (value instanceof List<?> list) {
            IntStream.range(0, list.size()).forEach(i -> delete(list.get(i), path + "[" + i + "]", keys));
        }
    }

    /** Of an unused map, only the map is named. */
    private static boolean covers(Warning warning, String values, int line) {
        int start = warning.location().orElseThrow().line() - 1;
        return warning.kind() == Warning.Kind.UNUSED_KEY
                && start <= line
                && line < endOfKey(values.lines().toList(), start);
    }

    /** Lines that differ between two renders of the same values are random, and do not count. */
    private static boolean isWithoutEffect(Case each, String values, int line, String output) {
        List<String> lines = new ArrayList<>(values.lines().toList());
        int end = endOfKey(lines, line);
        String margin = lines.get(line).replaceFirst("^([ -]*).*", "$1");
        lines.subList(line, end).clear();
        lines.add(line, margin + "<<: {}");
        List<String> without = each.render(parse(String.join("\n", lines) + "\n"), new ArrayList<>())
                .lines()
                .toList();
        List<String> once = output.lines().toList();
        List<String> again =
                each.render(parse(values), new ArrayList<>()).lines().toList();
        return isAlike(once, again, without);
    }

    private static boolean isAlike(List<String> once, List<String> again, List<String> without) {
        return once.size() == without.size()
                && IntStream.range(0, once.size())
                        .allMatch(i -> once.get(i).equals(without.get(i))
                                || !once.get(i).equals(again.get(i)));
    }

    private static int endOfKey(List<String> lines, int line) {
        int column = lines.get(line).replaceFirst("^([ -]*).*", "$1").length();
        int end = line + 1;
        while (end < lines.size() && lines.get(end).matches(" *(#.*)?| {" + column + "}[ -].*")) {
            end++;
        }
        return end;
    }

    /** The lines with a real key, and not with text that looks like one. An anchor could not be deleted. */
    private static List<Integer> keyLines(String values) {
        List<String> lines = values.lines().toList();
        List<Integer> found = new ArrayList<>();
        for (int i = 0; i < lines.size(); i = lines.get(i).matches(".*: +[|>][-+]? *") ? endOfKey(lines, i) : i + 1) {
            if (KEY.matcher(lines.get(i)).matches() && !values.matches("(?s).*[:-] &\\w.*")) {
                found.add(i);
            }
        }
        return found;
    }

    /** Swaps two letters, drops one or doubles one. */
    private static String withTypo(String values, int line, Random random) {
        List<String> lines = new ArrayList<>(values.lines().toList());
        StringBuilder text = new StringBuilder(lines.get(line));
        int start = lines.get(line).replaceFirst("^([ -]*).*", "$1").length();
        int at = start + 1 + random.nextInt(text.indexOf(":") - start - 2);
        char letter = text.charAt(at);
        int slip = random.nextInt(3);
        if (slip == 0 && letter != text.charAt(at + 1)) {
            text.deleteCharAt(at).insert(at + 1, letter);
        } else if (slip == 1) {
            text.deleteCharAt(at);
        } else {
            text.insert(at, letter);
        }
        lines.set(line, text.toString());
        return String.join("\n", lines) + "\n";
    }

    private static Values parse(String yaml) {
        try {
            return Values.builder()
                    .yaml("v.yaml", new ByteArrayInputStream(yaml.getBytes(UTF_8)))
                    .build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Case> cases() throws IOException {
        Path corpus = Path.of(System.getProperty("pintle.corpus"));
        List<Case> cases = new ArrayList<>();
        for (String row : Files.readAllLines(corpus.resolve("cases.tsv"))) {
            String[] cells = row.split("\t", -1);
            if (!cells[0].equals("case")) {
                cases.add(new Case(
                        cells[0],
                        corpus.resolve(cells[1]),
                        cells[2].isEmpty() ? "" : Files.readString(corpus.resolve(cells[2]))));
            }
        }
        assertThat(cases).isNotEmpty();
        return cases;
    }
}
