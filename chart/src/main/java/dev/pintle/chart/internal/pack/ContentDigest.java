package dev.pintle.chart.internal.pack;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.gotemplate.internal.text.GoString;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;

/** Digests, as {@code sha256:} and 64 hexadecimal digits. Users store them, so what goes into one must not change. */
public final class ContentDigest {
    private ContentDigest() {}

    public static String of(byte[] bytes) {
        return shown(sha256().digest(bytes));
    }

    /** Of the names and contents of the files that the chart is packaged as, in the order of their names. */
    public static String of(LoadedChart chart) {
        List<ChartFile> files = new ArrayList<>(new ArchiveLayout(Instant.EPOCH).unchecked(chart));
        files.sort(Comparator.comparing(ChartFile::name));
        MessageDigest digest = sha256();
        for (ChartFile file : files) {
            for (String part : List.of(file.name(), file.content())) {
                digest.update(GoString.bytes(part.length() + ":"));
                digest.update(GoString.bytes(part));
            }
        }
        return shown(digest.digest());
    }

    private static String shown(byte[] digest) {
        return "sha256:" + HexFormat.of().formatHex(digest);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }
}
