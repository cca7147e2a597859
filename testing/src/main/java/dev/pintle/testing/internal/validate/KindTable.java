package dev.pintle.testing.internal.validate;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.text.GoString;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Kubernetes' built-in kinds and their fields, from {@code kinds.txt}. A type's line is parsed on first use. Thread-safe. */
public final class KindTable {
    static final KindTable INSTANCE = new KindTable();
    static final String METADATA = "meta.v1.ObjectMeta";

    record Kind(String apiVersion, String name, String type, boolean isNamespaced) {}

    /** A field's type is spelt as in the table. */
    record Field(String type, boolean isRequired) {}

    private final Map<String, Kind> kinds = new LinkedHashMap<>();
    private final Map<String, String> typeLines = new HashMap<>();
    private final Map<String, Map<String, Field>> types = new ConcurrentHashMap<>();
    private String version = "";

    private KindTable() {
        try (InputStream in = requireNonNull(KindTable.class.getResourceAsStream("kinds.txt"))) {
            GoString.split(GoString.of(in.readAllBytes()), "\n").forEach(this::add);
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private void add(String line) {
        if (line.startsWith("kind ")) {
            List<String> words = GoString.split(line, " ");
            kinds.put(
                    words.get(1) + " " + words.get(2),
                    new Kind(
                            words.get(1),
                            words.get(2),
                            words.get(3),
                            words.get(4).equals("namespace")));
        } else if (line.startsWith("version ")) {
            version = line.substring(line.indexOf(' ') + 1);
        } else if (!line.isEmpty() && !line.startsWith("#")) {
            typeLines.put(line.substring(0, line.indexOf(' ')), line);
        }
    }

    /** The Kubernetes that the table is from, such as {@code 1.34.3}. */
    public static String version() {
        return INSTANCE.version;
    }

    Optional<Kind> kind(String apiVersion, String name) {
        return Optional.ofNullable(kinds.get(apiVersion + " " + name));
    }

    Collection<Kind> kinds() {
        return kinds.values();
    }

    /** Empty for a type that has no fields, such as a list. */
    Map<String, Field> fieldsOf(String type) {
        return typeLines.containsKey(type) ? types.computeIfAbsent(type, this::parse) : Map.of();
    }

    private Map<String, Field> parse(String type) {
        List<String> words = GoString.split(requireNonNull(typeLines.get(type)), " ");
        Map<String, Field> fields = new LinkedHashMap<>();
        for (String word : words.subList(1, words.size())) {
            String name = word.substring(0, word.indexOf(':'));
            fields.put(
                    GoString.trimSuffix(name, "!"), new Field(word.substring(name.length() + 1), name.endsWith("!")));
        }
        return fields;
    }
}
