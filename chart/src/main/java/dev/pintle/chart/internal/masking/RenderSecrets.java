package dev.pintle.chart.internal.masking;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.SecretMasking;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The secrets of one render, masked in what it tells. They are looked for only once there is text to mask. Its texts are Go strings. */
public final class RenderSecrets {
    private static final Pattern SEPARATOR = Pattern.compile("^---", Pattern.MULTILINE);

    private final Dict given;
    private final Set<String> decrypted;
    private final Collection<String> outputs;
    private final LookedUpSecrets lookedUp;
    private @Nullable SecretValues found;
    private int searchedLookups;

    /** The decrypted texts are Java strings. */
    public RenderSecrets(Dict given, Set<String> decrypted) {
        this(given, decrypted, List.of(), new LookedUpSecrets());
    }

    private RenderSecrets(Dict given, Set<String> decrypted, Collection<String> outputs, LookedUpSecrets lookedUp) {
        this.lookedUp = lookedUp;
        this.given = given;
        this.decrypted = decrypted;
        this.outputs = outputs;
    }

    /** These, and the content of the Secrets that the templates have written. */
    public RenderSecrets withOutputs(Collection<String> written) {
        return new RenderSecrets(given, decrypted, written, lookedUp);
    }

    /** Whatever is noted there is masked from then on. */
    public LookedUpSecrets lookedUp() {
        return lookedUp;
    }

    public String mask(String goText) {
        String text = GoString.text(goText);
        String masked = all().mask(text);
        return masked.equals(text) ? goText : GoString.of(masked);
    }

    public Failure mask(Failure failure) {
        Diagnosis diagnosis = failure.diagnosis();
        return failure.reworded(
                this::mask, diagnosis == null ? null : mask(diagnosis), all().maskChain(failure.getCause()));
    }

    /** The template's own line stays, since the caret counts its characters. */
    public Diagnosis mask(Diagnosis diagnosis) {
        SortedMap<Integer, String> lines = new TreeMap<>(diagnosis.excerpt().lines());
        lines.replaceAll((number, line) -> mask(line));
        return new Diagnosis(
                diagnosis.site(),
                diagnosis.calls(),
                new Diagnosis.Excerpt(lines, diagnosis.excerpt().marked()),
                diagnosis.hints().stream().map(this::mask).toList());
    }

    private synchronized SecretValues all() {
        if (found == null) {
            SecretFinder finder = new SecretFinder(new SecretValues());
            decrypted.forEach(finder::addDecrypted);
            finder.inValues(JavaValues.toMap(given));
            outputs.stream()
                    .flatMap(SEPARATOR::splitAsStream)
                    .filter(SecretMasking.SECRET_KIND.asPredicate())
                    .forEach(document -> search(document, finder));
            found = finder.found();
        }
        List<Map<String, ?>> secrets = lookedUp.all();
        if (secrets.size() > searchedLookups) {
            secrets.forEach(new SecretFinder(found)::inObject);
            searchedLookups = secrets.size();
        }
        return found;
    }

    private static void search(String document, SecretFinder finder) {
        try {
            if (Yaml.read(document, "", 0) instanceof Dict object) {
                finder.inObject(JavaValues.toMap(object));
            }
        } catch (GoError | Failure e) {
            // The lines of a Secret that does not parse are hidden by their look.
        }
    }
}
