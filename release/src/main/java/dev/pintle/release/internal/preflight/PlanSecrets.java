package dev.pintle.release.internal.preflight;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.masking.SecretFinder;
import dev.pintle.chart.internal.masking.SecretNames;
import dev.pintle.chart.internal.masking.SecretValues;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.objects.KnownSecrets;
import dev.pintle.release.internal.patch.JsonValues;
import dev.pintle.support.internal.json.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Masks the fields of a plan: the data of Secrets, the operation's known secrets, and whatever else is named as a password is. */
public final class PlanSecrets {
    /** The name of the field, or of the variable whose {@code value} it is. */
    private static final Pattern LAST_NAME = Pattern.compile("(?:([\\w-]+)|\\[([^]]*+)](?:\\.value)?)$");

    private final SecretValues values;

    public PlanSecrets(KnownSecrets known) {
        this.values = known.all();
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

    /** The text keeps its number of lines. */
    private String masked(String text) {
        return values.maskAllLikely(text);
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
                            i > 0 && SecretFinder.isSecretFlag(items.get(i - 1).value())))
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
        return new JsonValue(value.value() instanceof String text ? masked(text) : values.maskTree(value.value()));
    }
}
