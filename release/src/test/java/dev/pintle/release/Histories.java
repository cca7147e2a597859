package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.release.internal.storage.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Histories written as their statuses, such as {@code "superseded deployed"}. */
final class Histories {
    private Histories() {}

    static History of(String statuses) {
        List<Stored> revisions = new ArrayList<>();
        for (String status : statuses.isEmpty() ? new String[0] : statuses.split(" ", -1)) {
            int revision = revisions.size() + 1;
            revisions.add(new Stored(
                    "ns",
                    Stored.keyOf("r", revision),
                    Map.of("name", "r", "status", status, "version", String.valueOf(revision)),
                    RecordFormat.encode(release(revision, Status.of(status)).record())));
        }
        return new History("r", revisions);
    }

    static Release release(int revision, Status status) {
        return new Release(Tree.EMPTY.with("name", "r").with("version", (long) revision), Map.of(), null).with(status);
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
