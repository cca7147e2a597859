package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;

/**
 * One object of a plan, after its dry run.
 *
 * @param change with the live object that the dry run met
 * @param after the object as the write would leave it: the server's answer, or else an {@link ExpectedObject}
 */
public record CheckedObject(ObjectChange change, JsonValue after, Verdict verdict) {
    static CheckedObject unchecked(ObjectChange change, String reason, boolean wasRefused) {
        return new CheckedObject(change, ExpectedObject.of(change), new Verdict.Unchecked(reason, wasRefused));
    }

    public KubeObject target() {
        return change.target();
    }

    /** Whether the write creates the object, perhaps after the live one has gone. */
    public boolean isNew() {
        return !change.existed() || change.isLeaving();
    }

    /** None for an object that is new, or that the user may not read. */
    public List<FieldChange> fields() {
        return isNew() || change.live().equals(ApiClient.UNREADABLE)
                ? List.of()
                : FieldDiff.between(change.live(), ServiceAddresses.withoutMadeUp(change, after));
    }

    /** Whether the server has said that the object stays as it is. */
    public boolean isUnchanged() {
        return verdict instanceof Verdict.Accepted accepted && (accepted.isIdle() || (!isNew() && fields().isEmpty()));
    }

    boolean isUndecodable() {
        return verdict instanceof Verdict.Rejected rejected && Refusals.isAboutDecoding(rejected.failure());
    }

    /** Whether this is a workload whose controller will replace its pods. */
    public boolean restartsPods() {
        JsonValue spec = after.at("spec");
        return target().type().group().equals("apps")
                && !target().type().kind().equals("ReplicaSet")
                && !spec.isTrue("paused")
                && !spec.text("updateStrategy", "type").equals("OnDelete")
                && spec.at("replicas").numberOr(1) > 0
                && fields().stream().anyMatch(field -> field.isWithin("spec.template"));
    }

    /** Shows nothing of the object's content. */
    @Override
    public String toString() {
        return target().type().kind() + "/" + target().name() + target().body().text("metadata", "generateName");
    }
}
