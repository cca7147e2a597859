package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.ANY;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Supplier;
import java.util.zip.Adler32;
import org.jspecify.annotations.Nullable;

/** Base64, base32, digests and JSON. */
final class EncodingFunctions {
    private EncodingFunctions() {}

    static void register(FunctionTable table) {
        table.pure("b64enc", STRING, BaseCodecs::encode64);
        table.pure("b64dec", STRING, text -> orErrorText(() -> BaseCodecs.decode64(text)));
        table.pure("b32enc", STRING, BaseCodecs::encode32);
        table.pure("b32dec", STRING, text -> orErrorText(() -> BaseCodecs.decode32(text)));
        table.pure("sha1sum", STRING, text -> digest("SHA-1", text));
        table.pure("sha256sum", STRING, text -> digest("SHA-256", text));
        table.pure("sha512sum", STRING, text -> digest("SHA-512", text));
        table.pure("adler32sum", STRING, EncodingFunctions::adler32);

        table.pure("mustToJson", ANY, JsonWriter::compact);
        table.pure("mustToPrettyJson", ANY, JsonWriter::pretty);
        table.pure("toJson", ANY, value -> orElse(() -> JsonWriter.compact(value), ""));
        table.pure("toPrettyJson", ANY, value -> orElse(() -> JsonWriter.pretty(value), ""));
        table.pure("toRawJson", ANY, JsonWriter::raw);
        table.pure("mustFromJson", STRING, JsonReader::read);
        table.pure("fromJson", STRING, text -> orElse(() -> JsonReader.read(text), null));
        Sprig.mustForms(table, "toRawJson");
    }

    private static @Nullable Object orElse(Supplier<@Nullable Object> attempt, @Nullable Object fallback) {
        try {
            return attempt.get();
        } catch (GoError e) {
            return fallback;
        }
    }

    private static String orErrorText(Supplier<String> attempt) {
        try {
            return attempt.get();
        } catch (GoError e) {
            return e.getMessage();
        }
    }

    private static String digest(String algorithm, String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(GoString.bytes(text)));
        } catch (NoSuchAlgorithmException e) {
            throw new GoError("this Java runtime has no " + algorithm, e);
        }
    }

    private static String adler32(String text) {
        Adler32 checksum = new Adler32();
        checksum.update(GoString.bytes(text));
        return Long.toString(checksum.getValue());
    }
}
