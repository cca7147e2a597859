package dev.pintle.chart.internal.yaml;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The Go type that Helm decodes a document into. Its errors name these types, and lint prints them. */
public sealed interface TargetType {
    TargetType STRING = Simple.TEXT;
    TargetType BOOL = Simple.TRUTH;
    TargetType ANY = Simple.ANYTHING;

    /** As Go prints the type. */
    String type();

    enum Simple implements TargetType {
        TEXT("string"),
        TRUTH("bool"),
        ANYTHING("interface {}");

        private final String type;

        Simple(String type) {
            this.type = type;
        }

        @Override
        public String type() {
            return type;
        }
    }

    record ListOf(TargetType item) implements TargetType {
        @Override
        public String type() {
            return (item instanceof Fields fields && !fields.name().isEmpty() ? "[]*" : "[]") + item.type();
        }
    }

    record MapOf(TargetType value) implements TargetType {
        @Override
        public String type() {
            return "map[string]" + value.type();
        }
    }

    /** A struct. Keys match its fields in any case. */
    record Fields(String type, Map<String, TargetType> fields) implements TargetType {
        /** The first document of a YAML text. Throws {@link YamlError} and {@link Mismatch}. */
        public YamlFields read(String text, String file) {
            Object document = Yaml.readTyped(Yaml.fromUtf16(text), file);
            Optional<Mismatch> mismatch = mismatch(document, false, new Position(file, 1, 1));
            if (mismatch.isPresent()) {
                throw new Mismatch(
                        Mismatch.IN_YAML + mismatch.get().getMessage(),
                        mismatch.get().position());
            }
            return YamlFields.of(document, type);
        }

        /**
         * The first value of the wrong shape.
         *
         * @param strict whether unknown keys count too
         */
        public Optional<Mismatch> mismatch(@Nullable Object document, boolean strict, Position start) {
            return find(this, document, new Place("", "", start, strict, true));
        }

        /** As {@link #mismatch}, for JSON, where a number or a boolean does not serve as a string. */
        public Optional<Mismatch> mismatchAsJson(@Nullable Object document, boolean strict, Position start) {
            return find(this, document, new Place("", "", start, strict, false));
        }

        private String name() {
            return type.startsWith("struct") ? "" : type.substring(type.indexOf('.') + 1);
        }

        private record Place(
                String struct, String path, @Nullable Position position, boolean strict, boolean yaml) {}

        private static Optional<Mismatch> find(TargetType shape, @Nullable Object value, Place place) {
            if (value == null || shape == ANY) {
                return Optional.empty();
            } else if (shape instanceof ListOf list && value instanceof Slice slice) {
                return first(slice.items(), item -> find(list.item(), item, place));
            } else if (shape instanceof MapOf map && value instanceof Dict dict) {
                return first(dict.keys(), key -> find(map.value(), dict.get(key), place));
            } else if (shape instanceof Fields struct && value instanceof Dict dict) {
                return first(dict.entries(), entry -> struct.inField(entry.getKey(), entry.getValue(), place));
            }
            boolean isScalar = !(value instanceof Dict || value instanceof Slice);
            if (shape == STRING
                    ? value instanceof String || (isScalar && place.yaml())
                    : shape == BOOL && value instanceof Boolean) {
                return Optional.empty();
            }
            String target = place.path().isEmpty() ? "value" : "struct field " + place.struct() + place.path();
            return Optional.of(
                    new Mismatch(JsonReader.mismatch(value, target + " of type " + shape.type()), place.position()));
        }

        private Optional<Mismatch> inField(String key, Dict.Entry entry, Place outer) {
            // Most of an index is such fields.
            if (entry.value() instanceof String && fields.get(key) == STRING) {
                return Optional.empty();
            }
            Position position = entry.origin() == null ? outer.position() : entry.origin();
            for (Map.Entry<String, TargetType> field : fields.entrySet()) {
                if (field.getKey().equalsIgnoreCase(key)) {
                    String path = outer.path() + "." + field.getKey();
                    return find(
                            field.getValue(),
                            entry.value(),
                            new Place(name(), path, position, outer.strict(), outer.yaml()));
                }
            }
            return outer.strict()
                    ? Optional.of(new Mismatch("json: unknown field " + Quoting.quote(key), position))
                    : Optional.empty();
        }

        private static <T extends @Nullable Object> Optional<Mismatch> first(
                Iterable<T> parts, Function<T, Optional<Mismatch>> check) {
            for (T part : parts) {
                Optional<Mismatch> mismatch = check.apply(part);
                if (mismatch.isPresent()) {
                    return mismatch;
                }
            }
            return Optional.empty();
        }
    }

    /** A value that its Go type cannot hold. */
    final class Mismatch extends Failure {
        /** The prefix of Helm's message when the text was YAML. */
        public static final String IN_YAML = "error unmarshaling JSON: while decoding JSON: ";

        private Mismatch(String message, @Nullable Position position) {
            super(message, position);
        }
    }
}
