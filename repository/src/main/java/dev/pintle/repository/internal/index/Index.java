package dev.pintle.repository.internal.index;

import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.SortedMap;

/** A repository's charts by name, each with its versions, newest first. */
public record Index(SortedMap<String, List<IndexEntry>> charts) {
    /** The version with exactly this text, or else the newest in this range. No text means the newest release. */
    public IndexEntry choose(String name, String wanted) {
        List<IndexEntry> versions = charts.get(name);
        if (versions == null) {
            throw new OperationFailure(FailureKind.NOT_FOUND, "no chart name found");
        }
        return Versions.choose(versions, IndexEntry::version, wanted)
                .orElseThrow(() -> new OperationFailure(
                        FailureKind.NOT_FOUND,
                        "no chart version found for " + name + "-" + wanted
                                + (versions.isEmpty()
                                        ? ""
                                        : "; the newest is " + versions.get(0).version())));
    }
}
