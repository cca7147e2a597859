package dev.pintle.release.internal.apply;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.FieldManagers;
import dev.pintle.release.internal.patch.LastApply;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.stream.Collectors;

/** Sends the requests that would write an object as dry runs. Each method fails as the write would. Thread-safe. */
public final class DryRunWriter {
    private final ObjectWriter writer;

    public DryRunWriter(ApiClient api) {
        this.writer = new ObjectWriter(api.dryRunning());
    }

    /** The object as the write would leave it. */
    public JsonValue write(ObjectChange change, WriteMethod method) {
        if (!change.existed()) {
            return writer.create(change.target(), method, false).object();
        }
        return needsStandIn(change, method)
                ? afterManagersAreEdited(change, method)
                : writer.update(change, change.live(), method);
    }

    /** Whether the write begins with an edit of {@code managedFields}, so that no dry run does just what it will. */
    public static boolean needsStandIn(ObjectChange change, WriteMethod method) {
        return method instanceof WriteMethod.ServerSide && ObjectWriter.needsManagersEdited(change);
    }

    /** Whether the write is a single apply that the live object shows to be without effect, so that no dry run is needed. */
    public static boolean isProvenIdle(ObjectChange change, WriteMethod method) {
        return ObjectWriter.isPlainApply(change, method)
                && LastApply.isSameAs(change.target().body(), change.live());
    }

    /** Whether a write with this result can be left out. It cannot if it changes who owns a field. */
    public static boolean isIdle(ObjectChange change, WriteMethod method, JsonValue result) {
        return !needsStandIn(change, method) && withoutTimes(result).equals(withoutTimes(change.live()));
    }

    /** Checks that an object could be created once its namesake has gone. The server looks at the name last. */
    public void createBesideNamesake(KubeObject object) {
        try {
            writer.create(object, new WriteMethod.ClientSide(), false);
        } catch (ApiFailure e) {
            if (e.status() != ApiFailure.CONFLICT) {
                throw e;
            }
        }
    }

    /**
     * A dry run of the edit is not stored, so the apply still meets Helm's own earlier fields: it conflicts with them, and
     * does not remove them. It finds unknown fields and other managers' conflicts. A client-side patch shows the result.
     */
    private JsonValue afterManagersAreEdited(ObjectChange change, WriteMethod method) {
        JsonValue applied = JsonValue.MISSING;
        try {
            applied = writer.create(change.toSend(), method, false).object();
        } catch (OperationFailure e) {
            if (ApiFailure.behind(e).filter(DryRunWriter::mayComeFromOwnFields).isEmpty()) {
                throw e;
            }
        }
        try {
            return writer.update(change, change.live(), new WriteMethod.ClientSide());
        } catch (OperationFailure e) {
            if (!applied.isPresent()) {
                throw e;
            }
            return applied;
        }
    }

    private static boolean mayComeFromOwnFields(ApiFailure refusal) {
        return refusal.isFieldConflict()
                ? refusal.causes().stream().allMatch(cause -> cause.isConflictWith(FieldManagers.HELM))
                : refusal.status() == ApiFailure.INVALID;
    }

    private static JsonValue withoutTimes(JsonValue object) {
        return object.withAt(
                object.items("metadata", "managedFields").stream()
                        .map(entry -> entry.without("time"))
                        .collect(Collectors.toSet()),
                "metadata",
                "managedFields");
    }
}
