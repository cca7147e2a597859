package dev.pintle.release.internal.history;

import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.release.internal.storage.StoredRevision;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Histories written as their statuses, such as {@code "superseded deployed"}. */
final class Histories {
    private Histories() {}

    static History of(String statuses) {
        List<StoredRevision> revisions = new ArrayList<>();
        for (String state : statuses.isEmpty() ? new String[0] : statuses.split(" ", -1)) {
            int revision = revisions.size() + 1;
            Revision release = inState(revision, state);
            revisions.add(new StoredRevision(
                    "ns",
                    StoredRevision.keyOf("r", revision),
                    Map.of("name", "r", "status", release.status().toString(), "version", String.valueOf(revision)),
                    RecordFormat.encode(release.record())));
        }

        return new History("r", revisions);
    }

    private static Revision inState(int revision, String state) {
        Revision superseded = release(revision, RevisionStatus.SUPERSEDED);
        return switch (state) {
            case "failed-and-superseded" -> superseded.withInfo("description", "Upgrade \"r\" failed: why");
            case "uninstalled-and-superseded" -> superseded.withInfo("deleted", "2026-01-01T00:00:00Z");
            case "uninstall-stopped" -> InterruptedRevision.of(release(revision, RevisionStatus.UNINSTALLING));
            default -> release(revision, RevisionStatus.of(state));
        };
    }

    static Revision release(int revision, RevisionStatus status) {
        return new Revision(JsonValue.EMPTY.with("name", "r").with("version", (long) revision), Map.of(), null)
                .with(status);
    }

    /** The answer, or the message of the refusal. */
    static String outcome(Supplier<?> decision) {
        try {
            return String.valueOf(decision.get());
        } catch (OperationFailure e) {
            return e.getMessage();
        }
    }
}
