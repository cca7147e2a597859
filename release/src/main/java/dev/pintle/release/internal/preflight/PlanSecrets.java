package dev.pintle.release.internal.preflight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.masking.SecretNames;
import dev.pintle.chart.internal.masking.SecretValues;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.apply.SecretKeys;
import dev.pintle.release.internal.diff.LineDiff;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.objects.ClusterReader;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.JsonValues;
import dev.pintle.release.internal.plan.EarlierObjects;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Masks what a plan must not show: the data of Secrets, that data wherever else it turns up, and the values of keys and
 * variables that are named as passwords are.
 */
public final class PlanSecrets {
    /** The name of the field, or of the variable whose {@code value} it is. */
    private static final Pattern LAST_NAME = Pattern.compile("(?:([\\w-]+)|\\[([^]]*+)](?:\\.value)?)$");

    private final SecretValues values = new SecretValues();

    private PlanSecrets() {}

    /** Knows the Secrets of the plan as they are and as they will be, those of its hooks, and those that it deletes. */
    public static PlanSecrets of(PreflightReport report, ClusterReader cluster) {
        PlanSecrets secrets = new PlanSecrets();
        for (CheckedObject checked : report.objects()) {
            secrets.learn(checked.target());
            secrets.learn(checked.target().withBody(checked.change().live()));
        }
        Plan plan = report.plan();
        plan.objects().removals().deletions().forEach(deletion -> secrets.learn(deletion.object()));
        for (HookRecord hook : plan.pending().hooks()) {
            for (KubeObject object :
                    hook.kind().equals("Secret") ? EarlierObjects.objectsOf(hook, cluster) : List.<KubeObject>of()) {
                secrets.learn(object);
                plan.objects()
                        .earlier()
                        .manifestsOf(object)
                        .all()
                        .forEach(earlier -> secrets.learn(object.withBody(earlier)));
            }
        }
        return secrets;
    }

    private void learn(KubeObject object) {
        if (object.type().isSecret()) {
            SecretKeys.withEncodedData(object.type(), object.body())
                    .texts("data")
                    .forEach((key, encoded) -> {
                        if (!SecretNames.isPlainEntry(key)) {
                            values.add(decoded(encoded));
                            // The chart may have forgotten to encode it.
                            values.add(encoded);
                        }
                    });
        }
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getMimeDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }

    public FieldChange masked(ResourceType type, FieldChange field) {
        boolean isContent = type.isSecret() && !field.isWithin("metadata") && !field.isWithin("type");
        boolean isNamed = LAST_NAME
                .matcher(field.path())
                .results()
                .anyMatch(name -> SecretNames.isSecret(requireNonNullElse(name.group(1), name.group(2))));
        boolean isWhole = isContent || field.path().endsWith("last-applied-configuration]");
        return new FieldChange(
                field.path(),
                field.locator(),
                masked(field.before(), isWhole, isNamed),
                masked(field.after(), isWhole, isNamed));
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
        return values.mask(text);
    }

    /**
     * @param isWhole whether all of the value is secret, whatever its form
     * @param isNamed whether it stands under the name of a secret, which says nothing about a map or a list
     */
    private JsonValue masked(JsonValue value, boolean isWhole, boolean isNamed) {
        if (value.isPresent() && !(value.value() instanceof Boolean) && isWhole) {
            return new JsonValue(SecretValues.MASK);
        } else if (JsonValues.isList(value)) {
            List<JsonValue> items = value.items();
            return JsonValues.listOf(IntStream.range(0, items.size())
                    .mapToObj(i -> masked(
                            items.get(i),
                            false,
                            i > 0 && isSecretFlag(items.get(i - 1).text())))
                    .toList());
        } else if (JsonValues.isObject(value)) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (String name : value.fields().keySet()) {
                fields.put(
                        name,
                        masked(
                                        value.at(name),
                                        false,
                                        SecretNames.isSecret(name.equals("value") ? value.text("name") : name))
                                .value());
            }
            return new JsonValue(fields);
        } else if (isNamed && (value.value() instanceof Number || !value.text().matches("|true|false"))) {
            return new JsonValue(SecretValues.MASK);
        }
        return value.value() instanceof String text ? new JsonValue(masked(text)) : value;
    }

    /** Such as {@code --password}, whose value is the next argument. */
    private static boolean isSecretFlag(String argument) {
        return argument.matches("--?[\\w.-]+") && SecretNames.isSecret(argument);
    }
}
