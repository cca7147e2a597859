package dev.pintle.support.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.CharacterEscapes;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/**
 * Reads and writes JSON with Jackson's streaming layer, which starts far sooner than its object mapper. Values are
 * null, {@code String}, {@code Boolean}, {@code Long}, {@code Double}, lists and maps in their written order.
 */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .characterEscapes(new GoEscapes())
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .build();

    private Json() {}

    public static JsonValue read(String json) {
        return read(json.getBytes(UTF_8));
    }

    public static JsonValue read(byte[] json) {
        return read(json, Json::number);
    }

    /** For a document that is changed and written back. Its numbers keep their spelling, and do not read as numbers. */
    public static JsonValue readKeepingNumbers(byte[] json) {
        return read(json, parser -> new NumberText(parser.getString()));
    }

    private static JsonValue read(byte[] json, Function<JsonParser, Object> numbers) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
            return new JsonValue(value(parser, parser.nextToken(), numbers));
        } catch (JacksonException e) {
            throw new OperationFailure("invalid JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** As Go writes it, except that maps keep their order. */
    public static String write(@Nullable Object value) {
        return write(value, ObjectWriteContext.empty());
    }

    /** With each field and item on a line of its own. */
    public static String indented(@Nullable Object value, String indent) {
        DefaultIndenter lines = new DefaultIndenter(indent, "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        return write(value, new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(lines)
                        .withArrayIndenter(lines);
            }
        });
    }

    private static String write(@Nullable Object value, ObjectWriteContext context) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(context, text)) {
            write(value, generator);
        } catch (JacksonException | GoError e) {
            throw new OperationFailure("cannot write JSON: " + e.getMessage(), e);
        }
        return text.toString();
    }

    private static @Nullable Object value(
            JsonParser parser, @Nullable JsonToken token, Function<JsonParser, Object> numbers) {
        if (token == null) {
            throw new OperationFailure("invalid JSON: unexpected end of input");
        }
        return switch (token) {
            case START_OBJECT -> object(parser, numbers);
            case START_ARRAY -> array(parser, numbers);
            case VALUE_STRING -> parser.getString();
            case VALUE_TRUE, VALUE_FALSE -> token == JsonToken.VALUE_TRUE;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> numbers.apply(parser);
            default -> null;
        };
    }

    private static Object number(JsonParser parser) {
        return switch (parser.getNumberType()) {
            case INT, LONG -> (Object) parser.getLongValue();
            default -> (Object) parser.getDoubleValue();
        };
    }

    private static Map<String, @Nullable Object> object(JsonParser parser, Function<JsonParser, Object> numbers) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            fields.put(name, value(parser, parser.nextToken(), numbers));
        }
        return fields;
    }

    private static List<@Nullable Object> array(JsonParser parser, Function<JsonParser, Object> numbers) {
        List<@Nullable Object> items = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            items.add(value(parser, token, numbers));
        }
        return items;
    }

    private static void write(@Nullable Object value, JsonGenerator out) {
        if (value instanceof JsonValue tree) {
            write(tree.value(), out);
        } else if (value instanceof Map<?, ?> fields) {
            out.writeStartObject();
            fields.forEach((name, field) -> write(field, out.writeName(String.valueOf(name))));
            out.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            out.writeStartArray();
            items.forEach(item -> write(item, out));
            out.writeEndArray();
        } else if (value instanceof NumberText number) {
            out.writeNumber(number.text());
        } else if (value instanceof Double number) {
            out.writeNumber(JsonWriter.number(number));
        } else if (value instanceof Number number) {
            out.writeNumber(number.longValue());
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value == null) {
            out.writeNull();
        } else {
            out.writeString((String) value);
        }
    }

    private record NumberText(String text) {}

    /** Go also escapes what would be unsafe in HTML or in a script. */
    private static final class GoEscapes extends CharacterEscapes {
        private final int[] ascii = standardAsciiEscapesForJSON();

        GoEscapes() {
            ascii['<'] = ESCAPE_STANDARD;
            ascii['>'] = ESCAPE_STANDARD;
            ascii['&'] = ESCAPE_STANDARD;
            ascii['/'] = ESCAPE_NONE;
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return ascii;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int c) {
            return c == 0x2028 || c == 0x2029 ? new SerializedString("\\u" + Integer.toHexString(c)) : null;
        }
    }
}
