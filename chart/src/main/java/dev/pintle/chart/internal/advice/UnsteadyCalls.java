package dev.pintle.chart.internal.advice;

import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Records one render's calls of random functions, the time and {@code lookup}, so that another can repeat them. */
final class UnsteadyCalls implements Tracer {
    private static final String LOOKUP = "lookup";
    private static final Pattern UNSTEADY =
            Pattern.compile("rand[A-Z]\\w+|gen[A-Z]\\w+|uuidv4|shuffle|htpasswd|bcrypt|encryptAES|now|ago|" + LOOKUP);

    /** Where a function is called. For a {@code tpl} string, that is the start of the file being rendered. */
    record Site(Position position, String function) {
        boolean isLookup() {
            return function.equals(LOOKUP);
        }

        boolean tellsTime() {
            return function.equals("now") || function.equals("ago");
        }
    }

    private final Map<Site, List<Object>> results = new LinkedHashMap<>();
    private final Map<Site, Set<String>> filesBySite = new LinkedHashMap<>();
    private final Map<String, Boolean> isUnsteady = new HashMap<>();
    private final Map<Site, Integer> repeated = new HashMap<>();
    private final Map<Site, List<Object>> earlierResults;
    private String file = "";
    private int depth;

    UnsteadyCalls() {
        this(Map.of());
    }

    private UnsteadyCalls(Map<Site, List<Object>> earlierResults) {
        this.earlierResults = earlierResults;
    }

    /** The call sites of random and time functions, without those of {@code lookup}. */
    List<Site> sites() {
        return List.copyOf(results.keySet());
    }

    /** The lookups that ran for a file which has some output. */
    List<Site> lookupsFor(Map<String, String> outputs) {
        return filesBySite.keySet().stream()
                .filter(site -> site.isLookup()
                        && filesOf(site).stream()
                                .anyMatch(
                                        name -> !outputs.getOrDefault(name, "").isBlank()))
                .toList();
    }

    boolean sharesAFileWithLookup(Site site) {
        return filesBySite.keySet().stream()
                .anyMatch(other -> other.isLookup() && !Collections.disjoint(filesOf(other), filesOf(site)));
    }

    /** For a render in which every other site gets the results that it had in this one. */
    Tracer repeatedExcept(Site fresh) {
        Map<Site, List<Object>> kept = new HashMap<>(results);
        kept.remove(fresh);
        return new UnsteadyCalls(kept);
    }

    @Override
    public void started(Template template) {
        file = depth++ == 0 ? template.name() : file;
    }

    @Override
    public void finished() {
        depth--;
    }

    @Override
    public @Nullable Object resultInPlaceOf(Source source, int offset, String function) {
        Site site = siteAt(source, offset, function);
        List<Object> earlier = site == null ? null : earlierResults.get(site);
        if (site == null || earlier == null) {
            return null;
        }
        return earlier.get(Math.min(repeated.merge(site, 1, Integer::sum), earlier.size()) - 1);
    }

    @Override
    public void called(Source source, int offset, String function, @Nullable Object result) {
        Site site = siteAt(source, offset, function);
        if (site != null) {
            filesBySite.computeIfAbsent(site, absent -> new HashSet<>()).add(file);
            if (!site.isLookup() && result != null) {
                results.computeIfAbsent(site, absent -> new ArrayList<>()).add(result);
            }
        }
    }

    private Set<String> filesOf(Site site) {
        return filesBySite.getOrDefault(site, Set.of());
    }

    /** The site of a call, or null if the function always gives the same result. */
    private @Nullable Site siteAt(Source source, int offset, String function) {
        if (!isUnsteady.computeIfAbsent(function, name -> UNSTEADY.matcher(name).matches())) {
            return null;
        }
        return new Site(source.name().contains("/") ? source.position(offset) : new Position(file, 1, 1), function);
    }
}
