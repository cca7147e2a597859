package dev.pintle.repository.internal.dependency;

import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.MetadataFormat;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.repository.internal.Sha256;
import dev.pintle.support.internal.json.Json;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The digest by which Helm tells whether a lock still belongs to the declared dependencies. */
final class ChartLockDigest {
    private ChartLockDigest() {}

    /** The digest of Helm 3 and 4. The declared dependencies must have URLs in place of aliases. */
    static String of(List<Dependency> declared, @Nullable List<Dependency> locked) {
        return digest(Slice.of(Arrays.asList(MetadataFormat.of(declared), MetadataFormat.of(locked))));
    }

    static String ofHelm2(List<Dependency> declared) {
        return digest(new Dict().put("dependencies", MetadataFormat.of(declared)));
    }

    private static String digest(Object value) {
        return Sha256.PREFIX
                + Sha256.of(
                        Json.write(JavaValues.toMap(new Dict().put("", value)).get("")));
    }
}
