package dev.pintle.chart.internal.schema;

import com.networknt.schema.Error;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Nests the validator's flat list of errors as Helm prints them, going by the path through the schema to each. */
final class ViolationTree {
    /** Keywords in the order of Helm's checks. A failure of one of the first four hides all others of its schema. */
    private static final List<String> ORDER =
            List.of(("type const enum format $ref minProperties maxProperties required dependencies "
                            + "properties additionalProperties propertyNames dependentSchemas dependentRequired minItems maxItems uniqueItems "
                            + "prefixItems items additionalItems contains minContains maxContains minLength maxLength pattern minimum maximum exclusiveMinimum "
                            + "exclusiveMaximum multipleOf $recursiveRef $dynamicRef not allOf anyOf oneOf then else unevaluatedProperties unevaluatedItems")
                    .split(" ", -1));

    private static final int DECISIVE = 4;
    private static final Set<String> BRANCHING = Set.of("allOf", "anyOf", "oneOf");
    private static final Set<String> NAMING =
            Set.of("properties", "patternProperties", "dependentSchemas", "dependencies");
    private static final Set<String> DESCENDING = Set.of(
            "properties",
            "patternProperties",
            "additionalProperties",
            "prefixItems",
            "items",
            "additionalItems",
            "unevaluatedProperties",
            "unevaluatedItems");
    private static final String GROUP = "validation failed";

    /** One line of Helm's error text, with the lines that are nested under it. */
    private record Item(String at, String text, @Nullable Position position, List<Item> causes, boolean isPlainGroup) {}

    /** An error, and how many steps of its schema path and of its value path have been followed. */
    private record Trail(Error error, int schemaSteps, int valueSteps) {
        int stepsLeft() {
            Budget.checkpoint();
            return error.getEvaluationPath().getNameCount() - schemaSteps;
        }

        Object step(int ahead) {
            return error.getEvaluationPath().getElement(schemaSteps + ahead);
        }

        String keyword() {
            return stepsLeft() == 0 ? "" : step(0).toString();
        }

        /** Whether the error is the keyword's own, and not of a schema under it. */
        boolean endsHere() {
            return stepsLeft() == 0
                    || keyword().equals("propertyNames")
                    || (stepsLeft() == 1 && !"false".equals(error.getKeyword()));
        }

        Trail next() {
            boolean hasOperand = stepsLeft() > 1
                    && (NAMING.contains(keyword()) || step(1) instanceof Integer || BRANCHING.contains(keyword()));
            return new Trail(
                    error, schemaSteps + (hasOperand ? 2 : 1), valueSteps + (DESCENDING.contains(keyword()) ? 1 : 0));
        }

        /** Tells apart the schemas under one keyword, and the values that they judge. */
        String branch() {
            Trail next = next();
            return step(next.schemaSteps - schemaSteps - 1) + " " + next.at();
        }

        String at() {
            StringBuilder pointer = new StringBuilder();
            for (int i = 0; i < Math.min(valueSteps, error.getInstanceLocation().getNameCount()); i++) {
                pointer.append('/')
                        .append(error.getInstanceLocation()
                                .getElement(i)
                                .toString()
                                .replace("~", "~0")
                                .replace("/", "~1"));
            }
            return GoString.of(pointer.toString());
        }
    }

    private final @Nullable Object values;

    private ViolationTree(@Nullable Object values) {
        this.values = values;
    }

    /** One violation for each line of Helm's error text. Their positions come from the values. */
    static List<ValuesSchema.Violation> of(List<Error> errors, @Nullable Object values) {
        List<ValuesSchema.Violation> lines = new ArrayList<>();
        if (!errors.isEmpty()) {
            print(
                    opened(new ViolationTree(values)
                            .schema(errors.stream()
                                    .map(error -> new Trail(error, 0, 0))
                                    .toList())),
                    "",
                    lines);
        }
        return lines;
    }

    private static void print(List<Item> items, String indent, List<ValuesSchema.Violation> lines) {
        for (Item item : items) {
            // The report is copied several times on its way to the user.
            Memory.keep(
                    8.0 * (indent.length() + item.at().length() + item.text().length()));
            lines.add(new ValuesSchema.Violation(indent + "- at '" + item.at() + "': " + item.text(), item.position()));
            print(item.causes(), indent + "  ", lines);
        }
    }

    private static List<Item> opened(Item item) {
        return item.isPlainGroup() ? item.causes() : List.of(item);
    }

    /** The violations of one schema by one value. */
    private Item schema(List<Trail> trails) {
        SortedMap<Integer, List<Trail>> byRank =
                trails.stream().collect(Collectors.groupingBy(ViolationTree::rank, TreeMap::new, Collectors.toList()));
        List<Item> items = new ArrayList<>();
        for (List<Trail> ofKeyword : byRank.values()) {
            items.addAll(keyword(ofKeyword));
            if (byRank.firstKey() < DECISIVE) {
                break;
            }
        }
        return items.size() == 1 ? items.get(0) : new Item(trails.get(0).at(), GROUP, null, items, true);
    }

    private static int rank(Trail trail) {
        boolean judgesProperty = trail.keyword().equals("patternProperties")
                || (trail.keyword().equals("additionalProperties") && !trail.endsHere());
        int rank = ORDER.indexOf(judgesProperty ? "properties" : trail.keyword());
        return rank < 0 ? ORDER.size() : rank;
    }

    private List<Item> keyword(List<Trail> trails) {
        String keyword = trails.get(0).keyword();
        String at = trails.get(0).at();
        List<Error> own =
                trails.stream().filter(Trail::endsHere).map(Trail::error).toList();
        List<Item> below = trails.stream()
                .filter(trail -> !trail.endsHere())
                .collect(Collectors.groupingBy(
                        Trail::branch, LinkedHashMap::new, Collectors.mapping(Trail::next, Collectors.toList())))
                .values()
                .stream()
                .map(this::schema)
                .collect(Collectors.toCollection(ArrayList::new));
        if (rank(trails.get(0)) == ORDER.indexOf("properties")) {
            // Helm's order is random here.
            below.sort(Comparator.comparing(Item::at));
        }
        List<Integer> matched = own.isEmpty() ? List.of() : ViolationMessages.matchedBranches(own.get(0));
        if (matched.size() > 1) {
            return List.of(leaf(
                    at,
                    "'oneOf' failed, subschemas " + matched.get(0) + ", " + matched.get(1) + " matched",
                    own.get(0)));
        } else if (BRANCHING.contains(keyword)) {
            return List.of(new Item(
                    at,
                    "'" + keyword + "' failed" + (keyword.equals("oneOf") ? ", none matched" : ""),
                    null,
                    below,
                    false));
        } else if (keyword.startsWith("$") && below.size() == 1 && below.get(0).isPlainGroup()) {
            return List.of(new Item(at, GROUP, null, below.get(0).causes(), false));
        }
        List<Item> items = new ArrayList<>(below);
        if (keyword.equals("unevaluatedProperties")) {
            own.forEach(error -> items.add(leaf(at + "/" + GoString.of(error.getProperty()), "false schema", error)));
            return items;
        }
        own.stream()
                .collect(Collectors.groupingBy(ViolationMessages::sentenceOf, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(errors -> items.add(leaf(at, ViolationMessages.of(errors), errors.get(0))));
        return items;
    }

    private Item leaf(String at, String text, Error error) {
        Memory.keep((double) at.length() + text.length());
        return new Item(at, text, ViolationMessages.origin(error, values), List.of(), false);
    }
}
