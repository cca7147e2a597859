package dev.pintle.release.internal.storage.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.release.internal.storage.RecordFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;

/**
 * The {@code body} column. A row has no annotations and Helm shows every label, so the heartbeat goes in the extra field
 * of the gzip header (RFC 1952). Helm skips that field, and drops it when it writes the row, as it drops an annotation.
 */
record SqlBody(String payload, String heartbeat) {
    private static final int FLAGS_AT = 3;
    private static final byte HAS_EXTRA = 4;
    private static final int HEADER = 10;

    /** The field's length, and its one subfield's id and length. */
    private static final int FRAME = 6;

    private static final short ID = 'P' | ('h' << 8);

    /** How base64 starts for gzip with no flags, and with only the extra field. */
    private static final String PLAIN = "H4sIA";

    private static final String MARKED = "H4sIB";

    /** Splits the column into payload and heartbeat. A damaged one is all payload, so that decoding it reports the damage. */
    static SqlBody parse(String column) {
        try {
            return column.startsWith(MARKED) ? unmarked(column) : new SqlBody(column, "");
        } catch (IllegalArgumentException | IndexOutOfBoundsException damaged) {
            return new SqlBody(column, "");
        }
    }

    private static SqlBody unmarked(String column) {
        byte[] gzip = Base64.getDecoder().decode(column);
        ByteBuffer fields = ByteBuffer.wrap(gzip).order(ByteOrder.LITTLE_ENDIAN);
        if (fields.getShort(HEADER + 2) != ID) {
            return new SqlBody(column, "");
        }
        int length = fields.getShort(HEADER + 4);
        String heartbeat = new String(gzip, HEADER + FRAME, length, UTF_8);
        int rest = HEADER + FRAME + length;
        ByteBuffer plain = ByteBuffer.allocate(gzip.length - FRAME - length)
                .put(gzip, 0, HEADER)
                .put(gzip, rest, gzip.length - rest)
                .put(FLAGS_AT, (byte) 0);
        return new SqlBody(Base64.getEncoder().encodeToString(plain.array()), heartbeat);
    }

    String column() {
        if (heartbeat.isEmpty()) {
            return payload;
        }
        byte[] gzip = Base64.getDecoder()
                .decode(payload.startsWith(PLAIN) ? payload : RecordFormat.encode(RecordFormat.decode(payload)));
        byte[] beat = heartbeat.getBytes(UTF_8);
        ByteBuffer marked = ByteBuffer.allocate(gzip.length + FRAME + beat.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(gzip, 0, HEADER)
                .putShort((short) (beat.length + 4))
                .putShort(ID)
                .putShort((short) beat.length)
                .put(beat)
                .put(gzip, HEADER, gzip.length - HEADER)
                .put(FLAGS_AT, HAS_EXTRA);
        return Base64.getEncoder().encodeToString(marked.array());
    }

    /** Without the payload, which holds secrets. */
    @Override
    public String toString() {
        return heartbeat;
    }
}
