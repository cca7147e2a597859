package dev.pintle.chart.internal.yaml.read;

/** The sorts of bytes at which a scan may have to stop, as bits. One look-up in a table passes any other byte. */
final class ByteClass {
    /** A line break, or the first byte of what may be one. */
    static final int BREAK = 1;

    static final int COLON = 2;
    static final int HASH = 4;
    static final int FLOW_INDICATOR = 8;

    /** Either quote, or a backslash. */
    static final int QUOTING = 16;

    /** A control character, or part of a character outside ASCII. */
    static final int UNUSUAL = 32;

    private static final byte[] TABLE = table();

    private ByteClass() {}

    /** The index of the next byte in one of the classes, or else the length. */
    static int find(byte[] text, int from, int classes) {
        byte[] table = TABLE;
        for (int i = from; i < text.length; i++) {
            if ((table[text[i] & 0xFF] & classes) != 0) {
                return i;
            }
        }
        return text.length;
    }

    private static byte[] table() {
        byte[] table = new byte[256];
        for (int b = 0; b < table.length; b++) {
            boolean isUsual = (b >= ' ' && b <= '~') || b == '\n' || b == '\t' || b == '\r';
            table[b] = (byte) (isUsual ? 0 : UNUSUAL);
        }
        mark(table, "\n\r\302\342", BREAK);
        mark(table, ":", COLON);
        mark(table, "#", HASH);
        mark(table, ",?[]{}", FLOW_INDICATOR);
        mark(table, "'\"\\", QUOTING);
        return table;
    }

    private static void mark(byte[] table, String members, int byteClass) {
        for (int i = 0; i < members.length(); i++) {
            table[members.charAt(i)] |= (byte) byteClass;
        }
    }
}
