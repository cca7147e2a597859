package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.objects.KubeObject;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** What a run writes before an object, and so whether the dry run of that object met the cluster that its write will. */
final class EarlierWrites {
    private static final Set<String> MUTATORS =
            Set.of("MutatingWebhookConfiguration", "MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding");

    private final Set<String> newNamespaces = new HashSet<>();
    private final Set<String> newDefinitions = new HashSet<>();
    private final Set<String> changedDefinitions = new HashSet<>();
    private final Set<KubeObject.Key> written = new HashSet<>();
    private boolean changesLimits;
    private boolean changesStorageClasses;
    private boolean changesMutators;

    /** The name of the definition that a custom resource has. */
    static String definitionOf(ResourceType type) {
        return type.plural() + "." + type.group();
    }

    void addNamespace(String name) {
        newNamespaces.add(name);
    }

    /** Takes the objects in the order of their writes, and returns each with a verdict that allows for those before it. */
    CheckedObject next(CheckedObject checked) {
        CheckedObject judged = doubtAbout(checked)
                .map(reason -> CheckedObject.unchecked(checked.change(), reason, false))
                .orElse(checked);
        add(judged);
        return judged;
    }

    private Optional<String> doubtAbout(CheckedObject checked) {
        KubeObject object = checked.target();
        boolean isUnchecked = checked.verdict() instanceof Verdict.Unchecked;
        if (changedDefinitions.contains(definitionOf(object.type()))) {
            return Optional.of("its CustomResourceDefinition changes first");
        } else if (isUnchecked && newDefinitions.contains(definitionOf(object.type()))) {
            return Optional.of("its CustomResourceDefinition is created first");
        } else if (isUnchecked && newNamespaces.contains(object.namespace())) {
            return Optional.of("its namespace is created first");
        } else if (written.contains(object.key())) {
            return Optional.of("the manifest has it twice");
        } else if (changesLimits && object.type().isPod()) {
            return Optional.of("a LimitRange changes first");
        } else if (changesStorageClasses
                && checked.verdict() instanceof Verdict.Rejected rejected
                && Refusals.isAboutStorageClass(rejected.failure())) {
            return Optional.of("a StorageClass changes first");
        }
        // The server finds conflicts, and decodes the object, before it asks a webhook.
        boolean failsEarly = checked.isUndecodable()
                || (checked.verdict() instanceof Verdict.Rejected rejected
                        && rejected.problems().get(0).kind() == Problem.Kind.CONFLICT);

        return changesMutators && !failsEarly && !object.type().group().equals("admissionregistration.k8s.io")
                ? Optional.of("a mutating webhook or policy changes first")
                : Optional.empty();
    }

    private void add(CheckedObject checked) {
        KubeObject object = checked.target();
        if (!object.name().isEmpty()) {
            written.add(object.key());
        }
        if (checked.isUnchanged()) {
            return;
        } else if (object.type().isDefinition()) {
            (checked.change().existed() ? changedDefinitions : newDefinitions).add(object.name());
        } else if (object.type().isNamespace() && checked.isNew()) {
            newNamespaces.add(object.name());
        }
        changesStorageClasses |= object.type().kind().equals("StorageClass");
        changesLimits |= object.type().kind().equals("LimitRange");
        changesMutators |= MUTATORS.contains(object.type().kind());
    }
}
