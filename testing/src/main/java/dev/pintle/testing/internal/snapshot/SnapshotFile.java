package dev.pintle.testing.internal.snapshot;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.write.Emitter;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.testing.internal.yaml.Fields;
import dev.pintle.testing.internal.yaml.YamlDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A {@code .snap} file, which all suites of a file share. New snapshots are added on any run. Only an update changes or removes one,
 * and it removes none of a test that has not passed.
 */
public final class SnapshotFile {
    private final Path path;
    private final boolean isUpdating;
    private final Map<String, Map<Integer, String>> stored;
    private final Map<String, Map<Integer, String>> current = new HashMap<>();

    /** How many of each test's snapshots are in use. */
    private final Map<String, Integer> used = new HashMap<>();

    /** What the first test of each name has taken. */
    private final Map<String, List<String>> firstTaken = new HashMap<>();

    private boolean isChanged;

    /**
     * Reads the file, if there is one.
     *
     * @throws Failure if it is malformed
     */
    public SnapshotFile(Path path, String name, boolean isUpdating) {
        this.path = path;
        this.isUpdating = isUpdating;
        this.stored = Files.exists(path) ? read(YamlDocument.read(path, name)) : Map.of();
        stored.forEach((test, texts) -> current.put(test, new HashMap<>(texts)));
    }

    private static Map<String, Map<Integer, String>> read(YamlDocument document) {
        Map<String, Map<Integer, String>> tests = new HashMap<>();
        Fields file = Fields.of(document, "a snapshot file");
        for (String test : file.keys()) {
            Map<Integer, String> texts = new HashMap<>();
            Fields numbered = file.map(test);
            for (String number : numbered.keys()) {
                if (!number.matches("\\d{1,9}")) {
                    throw new Failure("the key of a snapshot must be a number", numbered.positionOf(number));
                }
                texts.put(Integer.valueOf(number), numbered.text(number));
            }
            tests.put(test, texts);
        }
        return tests;
    }

    /** Any thread may call this. The other methods belong to one. */
    public TestSnapshots forTest(String test) {
        return new TestSnapshots(stored.getOrDefault(test, Map.of()), isUpdating);
    }

    /** Whether an earlier test of this name has taken other snapshots. The file has room for those of only one. */
    public boolean clashes(String test, TestSnapshots snapshots) {
        List<String> own = snapshots.taken();
        List<String> first = own.isEmpty() ? own : firstTaken.computeIfAbsent(test, name -> own);
        int shared = Math.min(own.size(), first.size());
        return !own.subList(0, shared).equals(first.subList(0, shared));
    }

    /** Takes over a test's snapshots, and returns how many of them are to be written. */
    public int record(String test, TestSnapshots snapshots, boolean hasPassed) {
        used.merge(test, hasPassed ? snapshots.total() : Integer.MAX_VALUE, Math::max);
        int written = 0;
        for (int number = 1; number <= snapshots.total(); number++) {
            Map<Integer, String> texts = current.computeIfAbsent(test, name -> new HashMap<>());
            String text = snapshots.taken().get(number - 1);
            if (!texts.containsKey(number) || (isUpdating && !text.equals(texts.get(number)))) {
                texts.put(number, text);
                written++;
            }
        }
        isChanged |= written > 0;
        return written;
    }

    /** Counts the snapshots that no test has, once all have been recorded. An update removes them. */
    public int settleObsolete() {
        int obsolete = 0;
        for (Map.Entry<String, Map<Integer, String>> test : current.entrySet()) {
            Set<Integer> numbers = test.getValue().keySet();
            List<Integer> unused = numbers.stream()
                    .filter(number -> number > used.getOrDefault(test.getKey(), 0))
                    .toList();
            obsolete += unused.size();
            if (isUpdating) {
                unused.forEach(numbers::remove);
            }
        }
        isChanged |= isUpdating && obsolete > 0;
        return obsolete;
    }

    public void save() {
        if (isChanged) {
            Dict tests = new Dict();
            current.forEach((test, texts) -> {
                Dict numbered = new Dict(Emitter.TYPED_KEYS);
                texts.forEach((number, text) -> numbered.put(number.toString(), text));
                if (!texts.isEmpty()) {
                    tests.put(test, numbered);
                }
            });
            AtomicFiles.makeFolder(AtomicFiles.folderOf(path));
            // Without quotes, a test of this name would be read back as a merge.
            AtomicFiles.write(
                    linkTarget(), GoString.bytes(Yaml.writePretty(tests).replaceFirst("(?dm)^<<:", "\"<<\":")));
            isChanged = false;
        }
    }

    /** A link stays one, and the file behind it changes. */
    private Path linkTarget() {
        try {
            return Files.exists(path) ? path.toRealPath() : path;
        } catch (IOException e) {
            throw Failure.writing(path, e);
        }
    }
}
