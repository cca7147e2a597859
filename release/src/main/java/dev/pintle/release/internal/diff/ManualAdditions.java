package dev.pintle.release.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of an object what people have added to it: the fields that its manifest does not mention, and that by its
 * {@code managedFields} only a person's tool has written. Controllers go by any name, so it is the tools that are listed.
 */
final class ManualAdditions {
    /** Unless a client names a field manager, the server takes the start of its User-Agent, which for a browser is Mozilla. */
    private static final Pattern MANUAL_TOOLS = Pattern.compile("kubectl.*|(oc|k9s|curl)(\\.exe)?|Mozilla");

    /** In a field set, marks a map, a list or an item that is owned itself, besides what is listed in it. */
    private static final String SELF = ".";

    /**
     * What a person's tool comes to own without changing a setting: the mark of {@code kubectl rollout restart}, and the
     * server's finalizers in an object that was exported and applied again.
     */
    private static final Set<String> BOOKKEEPING = Set.of(
            "f:kubectl.kubernetes.io/restartedAt",
            "v:\"kubernetes.io/pvc-protection\"",
            "v:\"kubernetes.io/pv-protection\"");

    /** The parts of the people's and of all others' field sets that are about one value. */
    private record Owners(List<JsonValue> people, List<JsonValue> others) {
        Owners at(String element) {
            return new Owners(below(people, element), below(others, element));
        }

        /** The elements below the value that a person has written, or written into. */
        List<String> touched() {
            return people.stream()
                    .flatMap(set -> set.fields().keySet().stream())
                    .distinct()
                    .toList();
        }

        /** Whether the value itself is a person's and nobody else's, whoever has written into it since. */
        boolean isOnlyPeoples() {
            return people.stream().anyMatch(Owners::ownsItself)
                    && others.stream().noneMatch(Owners::ownsItself);
        }

        private static boolean ownsItself(JsonValue set) {
            return set.fields().isEmpty() || set.at(SELF).isPresent();
        }

        private static List<JsonValue> below(List<JsonValue> sets, String element) {
            return sets.stream()
                    .map(set -> set.at(element))
                    .filter(JsonValue::isPresent)
                    .toList();
        }
    }

    private ManualAdditions() {}

    static JsonValue removedFrom(JsonValue object, JsonValue manifest, List<JsonValue> managedFields) {
        Map<Boolean, List<JsonValue>> sets = managedFields.stream()
                .collect(Collectors.partitioningBy(
                        entry -> MANUAL_TOOLS.matcher(entry.text("manager")).matches(),
                        Collectors.mapping(entry -> entry.at("fieldsV1"), Collectors.toList())));
        return withoutAddedParts(
                object, manifest, new Owners(requireNonNull(sets.get(true)), requireNonNull(sets.get(false))));
    }

    private static JsonValue withoutAddedParts(JsonValue value, JsonValue declared, Owners owners) {
        if (value.value() instanceof List) {
            return withoutAddedItems(value, declared, owners);
        } else if (!(value.value() instanceof Map)) {
            return value;
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(value.fields());
        for (String element : owners.touched()) {
            if (element.startsWith("f:") && !BOOKKEEPING.contains(element)) {
                String name = element.substring(2);
                fields.computeIfPresent(
                        name,
                        (key, field) -> remainderOf(value.at(name), declared.at(name), owners.at(element))
                                .value());
            }
        }
        return new JsonValue(fields);
    }

    /** Missing if all of the field was added. A map or a list stays for the sake of what others have put into it. */
    private static JsonValue remainderOf(JsonValue field, JsonValue declared, Owners owners) {
        JsonValue rest = withoutAddedParts(field, declared, owners);
        boolean isWhole = owners.touched().isEmpty()
                || (rest.fields().isEmpty() && rest.items().isEmpty());
        return isWhole && !declared.isPresent() && owners.others().isEmpty() && owners.isOnlyPeoples()
                ? JsonValue.MISSING
                : rest;
    }

    /** A field set names an item as {@code k:} and the JSON of its key fields, or as {@code v:} and that of its value. */
    private static JsonValue withoutAddedItems(JsonValue list, JsonValue declared, Owners owners) {
        List<JsonValue> items = new ArrayList<>(list.items());
        List<JsonValue> declaredItems = declared.items();
        for (String element : owners.touched()) {
            if ((element.startsWith("k:") || element.startsWith("v:")) && !BOOKKEEPING.contains(element)) {
                JsonValue key = Json.read(element.substring(2));
                Owners ofItem = owners.at(element);
                JsonValue declaredItem = declaredItems.stream()
                        .filter(item -> hasKey(item, key))
                        .findFirst()
                        .orElse(JsonValue.MISSING);
                if (!declaredItem.isPresent() && ofItem.isOnlyPeoples()) {
                    items.removeIf(item -> hasKey(item, key));
                } else {
                    items.replaceAll(item -> hasKey(item, key) ? withoutAddedParts(item, declaredItem, ofItem) : item);
                }
            }
        }
        return new JsonValue(items.stream().map(JsonValue::value).toList());
    }

    /** A manifest may leave out a port's protocol, which is part of its key. */
    private static boolean hasKey(JsonValue item, JsonValue key) {
        return key.fields().isEmpty()
                ? item.equals(key)
                : key.fields().keySet().stream()
                        .allMatch(name -> item.at(name).isPresent()
                                ? item.at(name).equals(key.at(name))
                                : name.equals("protocol") && key.text(name).equals("TCP"));
    }
}
