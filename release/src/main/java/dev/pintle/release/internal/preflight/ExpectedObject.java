package dev.pintle.release.internal.preflight;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.SecretKeys;
import dev.pintle.release.internal.patch.EarlierManifests;
import dev.pintle.release.internal.patch.JsonValues;
import dev.pintle.support.internal.json.JsonValue;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a write would make of a live object, where no dry run tells. What no manifest mentions stays, since it
 * is a default or somebody else's. So this misses what a webhook would do, and a default that follows from a change.
 */
final class ExpectedObject {
    /** The fields below which the server spells numbers as quantities. */
    private static final Set<String> OF_QUANTITIES =
            Set.of("resources", "capacity", "hard", "limits", "overhead", "sizeLimit", "divisor");

    private static final Pattern QUANTITY = Pattern.compile("(\\d{1,19}(?:\\.\\d{1,9})?)(m|[kMGTPE]?|[KMGTPE]i)");
    private static final List<Object> ZEROS = List.of("", false, 0L, Map.of(), List.of());

    private ExpectedObject() {}

    static JsonValue of(ObjectChange change) {
        ResourceType type = change.target().type();
        EarlierManifests earlier =
                change.keepsReplicas() ? change.earlier().without("spec", "replicas") : change.earlier();
        return merge(
                SecretKeys.withEncodedData(type, change.toSend().body()),
                earlier.all().stream()
                        .map(manifest -> SecretKeys.withEncodedData(type, manifest))
                        .toList(),
                change.live(),
                false);
    }

    private static JsonValue merge(JsonValue wanted, List<JsonValue> earlier, JsonValue live, boolean isQuantity) {
        boolean wasSet = earlier.stream().anyMatch(JsonValue::isPresent);
        if (!wanted.isPresent() && (!wasSet || !JsonValues.isObject(live))) {
            return wasSet ? JsonValue.MISSING : live;
        } else if (JsonValues.isObject(wanted) || !wanted.isPresent()) {
            return mergeFields(wanted, earlier, live, isQuantity);
        } else if (JsonValues.isList(wanted) && !wanted.items().isEmpty()) {
            return mergeItems(wanted, earlier, live, isQuantity);
        }
        // The server leaves out most zero values, or puts a default in their place.
        boolean isStillZero = ZEROS.contains(wanted.value())
                && earlier.contains(wanted)
                && (!live.isPresent() || wanted.equals(new JsonValue("")));
        return isStillZero || (isQuantity && isSameQuantity(wanted, live)) ? live : wanted;
    }

    private static JsonValue mergeFields(
            JsonValue wanted, List<JsonValue> earlier, JsonValue live, boolean isQuantity) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(live.fields());
        Set<String> names = new LinkedHashSet<>(wanted.fields().keySet());
        earlier.forEach(manifest -> names.addAll(manifest.fields().keySet()));
        for (String name : names) {
            JsonValue merged = merge(
                    wanted.at(name),
                    earlier.stream().map(manifest -> manifest.at(name)).toList(),
                    live.at(name),
                    isQuantity || OF_QUANTITIES.contains(name));
            if (merged.isPresent() || live.at(name).isPresent()) {
                fields.compute(name, (key, old) -> merged.value());
            }
        }
        boolean isLeftOut = !wanted.isPresent() || (!live.isPresent() && earlier.contains(wanted));
        return fields.isEmpty() && isLeftOut ? JsonValue.MISSING : new JsonValue(fields);
    }

    private static JsonValue mergeItems(JsonValue wanted, List<JsonValue> earlier, JsonValue live, boolean isQuantity) {
        Optional<ListKey> key = ListKey.of(wanted, live);
        Function<JsonValue, Map<String, JsonValue>> itemsOf =
                list -> key.map(known -> known.itemsOf(list)).orElseGet(() -> byPlace(list));
        List<Map<String, JsonValue>> earlierItems =
                earlier.stream().map(itemsOf).toList();
        Map<String, JsonValue> others = itemsOf.apply(live);
        List<JsonValue> items = new ArrayList<>();
        itemsOf.apply(wanted)
                .forEach((name, item) -> items.add(merge(
                        item,
                        earlierItems.stream()
                                .map(old -> old.getOrDefault(name, JsonValue.MISSING))
                                .toList(),
                        requireNonNullElse(others.remove(name), JsonValue.MISSING),
                        isQuantity)));
        if (key.isPresent()) {
            earlierItems.forEach(old -> others.keySet().removeAll(old.keySet()));
            items.addAll(others.values());
        }
        return JsonValues.listOf(items);
    }

    private static Map<String, JsonValue> byPlace(JsonValue list) {
        Map<String, JsonValue> items = new LinkedHashMap<>();
        list.items().forEach(item -> items.put(Integer.toString(items.size()), item));
        return items;
    }

    private static boolean isSameQuantity(JsonValue one, JsonValue other) {
        return amountOf(one)
                .flatMap(left -> amountOf(other).filter(right -> left.compareTo(right) == 0))
                .isPresent();
    }

    private static Optional<BigDecimal> amountOf(JsonValue value) {
        Matcher quantity = QUANTITY.matcher(JsonValues.text(value));
        if (!quantity.matches()) {
            return Optional.empty();
        }
        BigDecimal number = new BigDecimal(quantity.group(1));
        String suffix = quantity.group(2);
        int power = suffix.isEmpty() ? 0 : "KMGTPE".indexOf(Character.toUpperCase(suffix.charAt(0))) + 1;
        return Optional.of(
                suffix.equals("m")
                        ? number.movePointLeft(3)
                        : number.multiply(BigDecimal.valueOf(suffix.endsWith("i") ? 1024 : 1000)
                                .pow(power)));
    }
}
