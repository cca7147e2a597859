package dev.pintle.release.internal.preflight;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.apply.SecretKeys;
import dev.pintle.release.internal.diff.LineDiff;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.JsonValues;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Masks what a plan must not show: the data of Secrets, that data wherever else it turns up, and the values of keys and
 * variables that are named as passwords are.
 */
public final class PlanSecrets {
    private static final String MASK = "***";

    /** A shorter value, such as a port or {@code true}, would be found all over the plan. */
    private static final int SHORTEST = 6;

    private static final String SECRET_WORD =
            "(?i:password|passwd|passphrase|pwd|token|secret|(?:api|access|private|secret)[_-]?key)";
    private static final Pattern SECRET_KEY = Pattern.compile(SECRET_WORD + "$");
    private static final Pattern SECRET_PATH = Pattern.compile(SECRET_WORD + "(?:]|]\\.value)?$");

    /** A password in a URL, a flag or a line of a config file, with what comes before it as the first group. */
    private static final List<Pattern> IN_TEXT = List.of(
            Pattern.compile("(://[^/@\\s:]{0,200}+:)[^/@\\s]{1,500}+(?=@)"),
            Pattern.compile("(" + SECRET_WORD + "[\"']?[ \\t]{0,20}+[=:][ \\t]{0,20}+)[^\\s{\\[|>][^\\r\\n]*+"));

    /** The longest come first, so that a value which contains another is masked whole. */
    private final Set<String> values =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    private PlanSecrets() {}

    /** Knows the Secrets of the plan as they are and as they will be, and those that it deletes. */
    public static PlanSecrets of(PreflightReport report) {
        PlanSecrets secrets = new PlanSecrets();
        for (CheckedObject checked : report.objects()) {
            secrets.learn(checked.target());
            secrets.learn(checked.target().withBody(checked.change().live()));
        }
        report.plan().objects().removals().deletions().forEach(deletion -> secrets.learn(deletion.object()));
        return secrets;
    }

    private void learn(KubeObject object) {
        if (object.type().isSecret()) {
            for (String encoded : SecretKeys.withEncodedData(object.type(), object.body())
                    .texts("data")
                    .values()) {
                String text = decoded(encoded).strip();
                if (text.length() >= SHORTEST) {
                    values.add(text);
                    values.add(encoded);
                }
            }
        }
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getMimeDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException e) {
            // The chart has forgotten to encode it.
            return base64;
        }
    }

    public FieldChange masked(ResourceType type, FieldChange field) {
        boolean isSecret = (type.isSecret() && (field.isWithin("data") || field.isWithin("stringData")))
                || field.path().endsWith("last-applied-configuration]")
                || SECRET_PATH.matcher(field.path()).find();
        return new FieldChange(
                masked(field.path()),
                field.locator(),
                masked(field.before(), isSecret),
                masked(field.after(), isSecret));
    }

    /** The lines of a changed text, which are compared before they are masked, so that a masked line still shows as changed. */
    public List<LineDiff.Edit> maskedLines(FieldChange masked, FieldChange plain) {
        List<String> before = masked.before().text().lines().toList();
        List<String> after = masked.after().text().lines().toList();
        if (before.size() < 2 && after.size() < 2) {
            return List.of();
        }
        Iterator<String> maskedBefore = before.iterator();
        Iterator<String> maskedAfter = after.iterator();
        List<LineDiff.Edit> edits = new ArrayList<>();
        for (LineDiff.Edit edit : LineDiff.between(
                plain.before().text().lines().toList(),
                plain.after().text().lines().toList())) {
            String old = edit.side() == LineDiff.Side.AFTER ? "" : maskedBefore.next();
            edits.add(new LineDiff.Edit(edit.side(), edit.side() == LineDiff.Side.BEFORE ? old : maskedAfter.next()));
        }
        return edits;
    }

    /** The text keeps its number of lines. */
    public String masked(String text) {
        String rest = text;
        for (String value : values) {
            if (rest.contains(value)) {
                rest = rest.replace(value, value.replaceAll("[^\\r\\n]+", MASK));
            }
        }
        for (Pattern pattern : IN_TEXT) {
            rest = pattern.matcher(rest).replaceAll("$1" + MASK);
        }
        return rest;
    }

    private JsonValue masked(JsonValue value, boolean isSecret) {
        if (JsonValues.isList(value)) {
            return JsonValues.listOf(
                    value.items().stream().map(item -> masked(item, isSecret)).toList());
        } else if (JsonValues.isObject(value)) {
            boolean namesSecret = SECRET_KEY.matcher(value.text("name")).find();
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (String name : value.fields().keySet()) {
                boolean isNamed = (namesSecret && name.equals("value"))
                        || (value.at(name).value() instanceof String
                                && SECRET_KEY.matcher(name).find());
                fields.put(name, masked(value.at(name), isNamed).value());
            }
            return new JsonValue(fields);
        } else if (isSecret && value.isPresent() && !(value.value() instanceof Boolean)) {
            return new JsonValue(MASK);
        }
        return value.value() instanceof String text ? new JsonValue(masked(text)) : value;
    }
}
