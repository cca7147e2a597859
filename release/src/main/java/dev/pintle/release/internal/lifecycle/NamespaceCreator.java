package dev.pintle.release.internal.lifecycle;

import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.apply.Applier;
import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.apply.WriteMethod;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;

/** Creates the release's namespace, for {@code --create-namespace}. */
final class NamespaceCreator {
    private NamespaceCreator() {}

    /** One that the user may not read is only ever created, and never applied over. */
    static void create(ObjectChange namespace, Applier applier, WriteMethod method) {
        boolean isUnknown = namespace.existed();
        try {
            applier.ensure(
                    List.of(namespace),
                    isUnknown ? new WriteMethod.ClientSide() : method,
                    object -> "cannot create the namespace " + object.name());

        } catch (OperationFailure e) {
            // With rights only inside the namespace, storing the record is the way to find out whether it exists.
            if (!isUnknown
                    || ApiFailure.behind(e)
                            .filter(refusal -> refusal.status() == ApiFailure.FORBIDDEN)
                            .isEmpty()) {
                throw e;
            }
        }
    }
}
