package dev.pintle.release.internal.patch;

import dev.pintle.net.internal.json.Tree;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a failed rollout has really put into a live object. Its manifest may have been refused, or never sent, and
 * removing all that it lists would then remove what the server or somebody else has set.
 */
final class AppliedFields {
    private static final Pattern QUANTITY =
            Pattern.compile("(\\d{1,20}(?:\\.\\d{0,20})?|\\.\\d{1,20})(?:([num]|[kMGTPE])|([KMGTPE])i)?");

    /** The server does not store these in most built-in types. */
    private static final Set<Object> ZEROS = Set.of("", false, 0L);

    private AppliedFields() {}

    /** The parts of the original that the new manifest lacks and the live object has. Missing if there are none. */
    static Tree of(Versions value, MergeSchema schema) {
        if (Values.isObject(value.original()) && (value.modified().isPresent() || schema.isFreeFormMap())) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (String name : value.original().fields().keySet()) {
                fields.compute(
                        name,
                        (key, none) -> of(value.at(name), schema.field(name)).value());
            }
            return fields.isEmpty() ? Tree.MISSING : new Tree(fields);
        } else if (value.modified().isPresent()) {
            return schema.mergesItems() ? ofItems(value, schema) : Tree.MISSING;
        }
        return value.live().isPresent() && holds(value.live(), value.original(), schema)
                ? value.original()
                : Tree.MISSING;
    }

    private static Tree ofItems(Versions list, MergeSchema schema) {
        ItemKeys keys = new ItemKeys(schema);
        Map<ItemKeys.Identity, Tree> modified = keys.byIdentity(list.modified());
        Map<ItemKeys.Identity, Tree> live = keys.byIdentity(list.live());
        List<Tree> items = new ArrayList<>();
        keys.byIdentity(list.original()).forEach((identity, item) -> {
            Tree applied = of(
                    new Versions(
                            item,
                            modified.getOrDefault(identity, Tree.MISSING),
                            live.getOrDefault(identity, Tree.MISSING)),
                    schema.item());
            // An item that stays is listed even with nothing to remove, since its repeats are told apart by counting.
            if (Values.isObject(item) && modified.containsKey(identity)) {
                items.add(Values.overlay(keys.keyFieldsOnly(item), applied.isPresent() ? applied : Tree.EMPTY));
            } else if (applied.isPresent()) {
                items.add(applied);
            }
        });
        return items.isEmpty() ? Tree.MISSING : Values.listOf(items);
    }

    /** The server adds defaults, drops what is empty, and spells quantities in its own way. */
    private static boolean holds(Tree live, Tree manifest, MergeSchema schema) {
        if (Values.isObject(manifest)) {
            return manifest.fields().keySet().stream()
                    .allMatch(name -> holds(live.at(name), manifest.at(name), schema.field(name)));
        } else if (Values.isList(manifest) && schema.mergesItems()) {
            ItemKeys keys = new ItemKeys(schema);
            Map<ItemKeys.Identity, Tree> items = keys.byIdentity(live);
            return keys.byIdentity(manifest).entrySet().stream()
                    .allMatch(item ->
                            holds(items.getOrDefault(item.getKey(), Tree.MISSING), item.getValue(), schema.item()));
        } else if (Values.isList(manifest)) {
            List<Tree> have = live.items();
            List<Tree> want = manifest.items();
            return have.size() == want.size()
                    && IntStream.range(0, want.size()).allMatch(i -> holds(have.get(i), want.get(i), schema.item()));
        }
        return manifest.value() == null
                || Values.same(live, manifest)
                || (!live.isPresent() && ZEROS.contains(manifest.value()))
                || amountOf(live)
                        .filter(amount -> amountOf(manifest).equals(Optional.of(amount)))
                        .isPresent();
    }

    private static Optional<BigDecimal> amountOf(Tree quantity) {
        Matcher parts = QUANTITY.matcher(Values.text(quantity));
        if (!parts.matches()) {
            return Optional.empty();
        }
        int thousands = parts.group(2) == null ? 0 : "num kMGTPE".indexOf(parts.group(2)) - 3;
        int kibis = parts.group(3) == null ? 0 : " KMGTPE".indexOf(parts.group(3));
        return Optional.of(new BigDecimal(parts.group(1))
                .scaleByPowerOfTen(3 * thousands)
                .multiply(BigDecimal.valueOf(1024).pow(kibis))
                .stripTrailingZeros());
    }
}
