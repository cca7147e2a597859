package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.objects.ResourcePolicy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Decides which of a release's objects may be deleted, and deletes those. No other code deletes any, hooks aside. */
record Pruner(Session session, Ownership ownership) {
    /** Why an object is to go. */
    enum Cause {
        /** The user has asked for it, by an uninstall or by allowing data to be deleted. */
        REQUESTED,
        /** The new revision no longer has it. */
        DROPPED,
        /** Only a revision that Helm would not look at has it, so a failure to delete it is only a warning. */
        ORPHANED,
        /** The run that is failing has created it. */
        CREATED
    }

    /** An object to delete unless its live state speaks against that. */
    record Candidate(KubeObject object, Cause cause, boolean manifestSaysKeep) {}

    /**
     * What is to become of the candidates that exist.
     *
     * @param doomed with their live bodies
     * @param failures for the objects that could not be read
     */
    record Verdicts(List<Candidate> doomed, Map<KubeObject, KeepReason> kept, Map<Candidate, String> failures) {}

    /** What came of it. */
    record Result(List<KubeObject> deleted, List<String> failures) {
        void orThrow() {
            if (!failures.isEmpty()) {
                throw new OperationFailure(String.join("; ", failures));
            }
        }
    }

    private record Reading(Candidate candidate, Tree live, String failure) {}

    Result prune(List<Candidate> candidates) {
        return carryOut(judge(candidates), Remover.BACKGROUND);
    }

    /** Changes nothing. An object whose name the server generated cannot be found from its manifest. */
    Verdicts judge(List<Candidate> candidates) {
        List<Candidate> named = candidates.stream()
                .filter(candidate -> !candidate.object().name().isEmpty())
                .toList();
        List<Candidate> doomed = new ArrayList<>();
        Map<KubeObject, KeepReason> kept = new LinkedHashMap<>();
        Map<Candidate, String> failures = new LinkedHashMap<>();
        for (Reading reading : session.api().workers().map(named, this::read)) {
            Candidate candidate = reading.candidate();
            if (!reading.failure().isEmpty() && candidate.manifestSaysKeep()) {
                kept.put(candidate.object(), KeepReason.RESOURCE_POLICY);
            } else if (!reading.failure().isEmpty()) {
                failures.put(candidate, reading.failure());
            } else if (reading.live().isPresent() && !isSomebodyElsesNamesake(reading)) {
                reasonToKeep(candidate, reading.live())
                        .ifPresentOrElse(
                                reason -> kept.put(candidate.object(), reason),
                                () -> doomed.add(new Candidate(
                                        candidate.object().withBody(reading.live()), candidate.cause(), false)));
            }
        }
        spareContainers(doomed, kept);
        return new Verdicts(doomed, kept, failures);
    }

    Result carryOut(Verdicts verdicts, String propagation) {
        verdicts.kept()
                .forEach((object, reason) -> session.tell(new ReleaseEvent.Kept(ObjectId.of(object.body()), reason)));
        Remover.Result removed = session.remover()
                .delete(verdicts.doomed().stream().map(Candidate::object).toList(), propagation);
        List<String> failures = new ArrayList<>();
        BiConsumer<Candidate, String> report = (candidate, failure) -> {
            if (candidate.cause() == Cause.ORPHANED) {
                session.warn("an object of a failed revision stays: " + failure);
            } else {
                failures.add(failure);
            }
        };
        verdicts.failures().forEach(report);
        for (Candidate candidate : verdicts.doomed()) {
            Optional.ofNullable(removed.failures().get(candidate.object().key()))
                    .ifPresent(failure -> report.accept(candidate, failure));
        }
        return new Result(removed.deleted(), failures);
    }

    private Reading read(Candidate candidate) {
        try {
            return new Reading(
                    candidate, session.api().find(candidate.object().target()).orElse(Tree.MISSING), "");
        } catch (OperationFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            return new Reading(candidate, Tree.MISSING, "cannot delete " + candidate.object() + ": " + e.getMessage());
        }
    }

    /** A rollout that failed may never have reached the object, so one without the marks is not worth a word. */
    private boolean isSomebodyElsesNamesake(Reading reading) {
        Cause cause = reading.candidate().cause();
        return (cause == Cause.ORPHANED || cause == Cause.CREATED) && !ownership.owns(reading.live());
    }

    private Optional<KeepReason> reasonToKeep(Candidate candidate, Tree live) {
        if (candidate.manifestSaysKeep() || ResourcePolicy.saysKeep(live)) {
            return Optional.of(KeepReason.RESOURCE_POLICY);
        } else if (!ownership.ownsOrMayBeItsHook(live)) {
            return Optional.of(KeepReason.NOT_OWNED);
        }
        boolean mayLoseData = candidate.cause() == Cause.REQUESTED || candidate.cause() == Cause.CREATED;
        return candidate.object().type().holdsData() && !mayLoseData
                ? Optional.of(KeepReason.HOLDS_DATA)
                : Optional.empty();
    }

    /** Deleting a namespace or a definition would delete the objects in it that are to stay. */
    private static void spareContainers(List<Candidate> doomed, Map<KubeObject, KeepReason> kept) {
        Set<String> namespaces = new HashSet<>();
        Set<String> definitions = new HashSet<>();
        for (KubeObject object : kept.keySet()) {
            namespaces.add(object.namespace());
            definitions.add(object.type().plural() + "." + object.type().group());
        }
        doomed.removeIf(candidate -> {
            KubeObject object = candidate.object();
            boolean isNeeded = (object.type().isNamespace() && namespaces.contains(object.name()))
                    || (object.type().isDefinition() && definitions.contains(object.name()));
            if (isNeeded) {
                kept.put(object, KeepReason.HOLDS_KEPT_OBJECT);
            }
            return isNeeded;
        });
    }
}
