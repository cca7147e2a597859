package dev.pintle.testbed.corpus;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.loopback.Background;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/**
 * Installs real charts and upgrades them with other values, by Helm on one cluster and by a program on another. Before each
 * upgrade the program plans it, on both, and the plan must name just the objects that then come, change and go. Its
 * arguments are the program, the corpus folder and the cases.
 */
public final class PlanComparison {
    private static final String TIMEOUT = "--timeout=60s";
    private static final int MOST_OTHER_VALUES = 2;

    /** What a plan said and what the upgrade did, each in lines such as {@code change Deployment/web}. */
    private record Trial(Set<String> planned, Set<String> done, Program.Result plan, Program.Result upgrade) {
        Optional<String> mismatch(String who) {
            Set<String> onlyPlanned = new TreeSet<>(planned);
            onlyPlanned.removeAll(done);
            Set<String> onlyDone = new TreeSet<>(done);
            onlyDone.removeAll(planned);
            return planned.equals(done) && !plan.failed()
                    ? Optional.empty()
                    : Optional.of("DIFFERS from " + who + ": only planned " + onlyPlanned + ", only done " + onlyDone
                            + " " + errorOf(plan));
        }
    }

    private final Program helm = Programs.helm();
    private final Program candidate;
    private final Path corpus;
    private final PrintStream out;
    private int upgrades;
    private int objects;
    private int faults;

    private PlanComparison(Program candidate, Path corpus, PrintStream out) {
        this.candidate = candidate;
        this.corpus = corpus;
        this.out = out;
    }

    public static void main(String[] arguments) {
        Program candidate = Programs.at(Path.of(arguments[0]).toAbsolutePath());
        Path corpus = Path.of(arguments[1]).toAbsolutePath();
        List<CorpusCase> cases = Stream.of(arguments)
                .skip(2)
                .map(name -> CorpusCase.find(corpus, name))
                .toList();
        Programs.exitWith(out -> new PlanComparison(candidate, corpus, out).run(cases));
    }

    private int run(List<CorpusCase> cases) {
        try (Site helms = new Site(helm);
                Site candidates = new Site(candidate)) {
            cases.forEach(subject -> compare(subject, helms, candidates));
        }
        out.println(cases.size() + " charts, " + upgrades + " upgrades that Helm completes, " + objects
                + " objects created, changed or deleted, " + faults + " faults");
        return faults == 0 ? 0 : 1;
    }

    private void compare(CorpusCase subject, Site helms, Site candidates) {
        helms.reset();
        candidates.reset();
        List<String> install = command("install", subject.chartAndValues());
        var helmsInstall = Background.call(() -> helms.run(helm, install));
        Program.Result installed = candidates.run(candidate, install);
        if (helmsInstall.join().failed() || installed.failed()) {
            report(
                    subject,
                    "install",
                    Optional.of("FAILS: " + errorOf(installed) + " " + errorOf(helmsInstall.join())),
                    "");
            return;
        }
        List<List<String>> variants = new ArrayList<>(List.of(new ChartSurvey(helm, subject).changes()));
        subject.otherValues(corpus).stream().limit(MOST_OTHER_VALUES).forEach(variants::add);
        for (List<String> flags : variants) {
            if (!upgradeBoth(subject, flags, helms, candidates)) {
                return;
            }
        }
    }

    /** Returns whether both releases are fit for another upgrade. */
    private boolean upgradeBoth(CorpusCase subject, List<String> flags, Site helms, Site candidates) {
        List<String> arguments =
                Stream.concat(Stream.of(subject.chart()), flags.stream()).toList();
        // Helm deletes the claims that a chart drops.
        var helmsTrial = Background.call(() -> trial(helms, helm, arguments, "--delete-data"));
        Trial ours = trial(candidates, candidate, arguments, "--delete-data=false");
        Trial theirs = helmsTrial.join();
        String label = flags.contains("-f") ? new File(flags.get(1)).getName() : "annotations";
        if (theirs.upgrade().failed()) {
            report(
                    subject,
                    label,
                    Optional.empty(),
                    "Helm fails, and the plan "
                            + (theirs.plan().failed()
                                    ? "too: " + errorOf(theirs.plan())
                                    : "does not: " + errorOf(theirs.upgrade())));
            return theirs.done().isEmpty() && ours.done().isEmpty();
        }
        upgrades++;
        objects += ours.done().size();
        Optional<String> fault = ours.upgrade().failed()
                ? Optional.of("REFUSED: " + errorOf(ours.upgrade()))
                : ours.mismatch("its upgrade").or(() -> theirs.mismatch("Helm's upgrade"));
        report(subject, label, fault, ours.done().size() + " as planned");
        return !ours.upgrade().failed();
    }

    private Trial trial(Site site, Program upgrader, List<String> arguments, String planFlag) {
        Program.Result plan = site.run(
                candidate,
                Stream.concat(command("plan", arguments).stream(), Stream.of("-o=json", planFlag))
                        .toList());
        Map<String, String> before = site.ownedObjects();
        Program.Result upgrade = site.run(upgrader, command("upgrade", arguments));
        return new Trial(plannedIn(plan), changesBetween(before, site.ownedObjects()), plan, upgrade);
    }

    private static Set<String> plannedIn(Program.Result plan) {
        return JsonMapper.shared()
                .readTree(plan.out())
                .path("steps")
                .valueStream()
                .filter(step -> step.path("action").asString().matches("create|change|delete|reject"))
                .map(step -> step.path("action").asString() + " "
                        + step.path("kind").asString() + "/" + step.path("name").asString())
                .collect(Collectors.toSet());
    }

    private static Set<String> changesBetween(Map<String, String> before, Map<String, String> after) {
        Set<String> changes = new HashSet<>();
        before.keySet().stream()
                .filter(name -> !after.containsKey(name))
                .forEach(name -> changes.add("delete " + name));
        after.forEach((name, content) -> {
            if (!content.equals(before.get(name))) {
                changes.add((before.containsKey(name) ? "change " : "create ") + name);
            }
        });
        return changes;
    }

    private void report(CorpusCase subject, String step, Optional<String> fault, String otherwise) {
        faults += fault.isPresent() ? 1 : 0;
        out.printf(Locale.ROOT, "%-46s %-36s %s%n", subject.name(), step, fault.orElse(otherwise));
    }

    private static List<String> command(String name, List<String> arguments) {
        return Stream.concat(Stream.of(name, "rel", TIMEOUT), arguments.stream())
                .toList();
    }

    private static String errorOf(Program.Result result) {
        return result.err()
                .lines()
                .filter(line -> line.startsWith("Error"))
                .findFirst()
                .orElse("");
    }
}
