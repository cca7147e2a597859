package dev.pintle.release;

import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.apply.StatefulSetClaims;
import dev.pintle.release.internal.inspect.KeptContents;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Decides which of a release's objects may be deleted, and deletes those. No other code deletes any, hooks aside. */
record Pruner(ReleaseContext context, Ownership ownership) {
    /** Why an object is to go. */
    enum Cause {
        /** The user has asked for it, by an uninstall or by allowing data to be deleted. */
        REQUESTED,
        /** The new revision no longer has it. */
        DROPPED,
        /** A failed rollout has left it behind. Helm never deletes such an object, so failing to is only a warning. */
        ORPHANED,
        /** The run that is failing has created it. */
        CREATED;

        boolean mayDeleteData() {
            return this == REQUESTED || this == CREATED;
        }
    }

    /**
     * An object to delete unless its live state speaks against that.
     *
     * @param attemptedAt for one that only failed revisions list, when the first began. An older object was only adopted
     */
    record Candidate(KubeObject object, Cause cause, boolean manifestSaysKeep, Optional<Instant> attemptedAt) {
        Candidate(KubeObject object, Cause cause, boolean manifestSaysKeep) {
            this(object, cause, manifestSaysKeep, Optional.empty());
        }

        /** For the run that has adopted it, which need not compare clocks. */
        Candidate knownAsAdopted() {
            return new Candidate(object, cause, manifestSaysKeep, Optional.of(Instant.MAX));
        }
    }

    /**
     * What is to become of the candidates that exist.
     *
     * @param deletions with their live bodies
     * @param failures for the objects that could not be read
     */
    record Decisions(List<Candidate> deletions, Map<KubeObject, KeepReason> kept, Map<Candidate, String> failures) {}

    /** What came of it. */
    record Result(List<KubeObject> deleted, List<String> failures) {
        void orThrow() {
            if (!failures.isEmpty()) {
                throw new OperationFailure(String.join("; ", failures));
            }
        }
    }

    private record Reading(Candidate candidate, JsonValue live, String failure) {}

    Result prune(List<Candidate> candidates) {
        return execute(decide(candidates), Remover.BACKGROUND);
    }

    /** Changes nothing. An object whose name the server generated cannot be found from its manifest. */
    Decisions decide(List<Candidate> candidates) {
        List<Candidate> named = candidates.stream()
                .filter(candidate -> !candidate.object().name().isEmpty())
                .toList();
        List<Candidate> deletions = new ArrayList<>();
        Map<KubeObject, KeepReason> kept = new LinkedHashMap<>();
        Map<Candidate, String> failures = new LinkedHashMap<>();
        for (Reading reading : context.api().workers().map(named, this::read)) {
            Candidate candidate = reading.candidate();
            if (!reading.failure().isEmpty() && candidate.manifestSaysKeep()) {
                kept.put(candidate.object(), KeepReason.RESOURCE_POLICY);
            } else if (!reading.failure().isEmpty()) {
                failures.put(candidate, reading.failure());
            } else if (reading.live().isPresent() && !isSomebodyElsesNamesake(reading)) {
                reasonToKeep(candidate, reading.live())
                        .ifPresentOrElse(
                                reason -> kept.put(candidate.object(), reason),
                                () -> deletions.add(new Candidate(
                                        candidate.object().withBody(reading.live()), candidate.cause(), false)));
            }
        }
        spareContainers(deletions, kept);
        return new Decisions(deletions, kept, failures);
    }

    Result execute(Decisions decisions, String propagation) {
        decisions
                .kept()
                .forEach((object, reason) -> context.tell(new ReleaseEvent.Kept(ObjectId.of(object.body()), reason)));
        List<String> failures = new ArrayList<>();
        BiConsumer<Candidate, String> report = (candidate, failure) -> {
            if (candidate.cause() == Cause.ORPHANED) {
                context.warn("an object of a failed revision stays: " + failure);
            } else {
                failures.add(failure);
            }
        };
        decisions.failures().forEach(report);
        List<KubeObject> ready = new ArrayList<>();
        for (Candidate candidate : decisions.deletions()) {
            try {
                keepClaimsOf(candidate);
                ready.add(candidate.object());
            } catch (OperationFailure e) {
                report.accept(
                        candidate, "cannot delete " + candidate.object() + " and keep its claims: " + e.getMessage());
            }
        }
        Remover.Result removed = context.remover().delete(ready, propagation);
        for (Candidate candidate : decisions.deletions()) {
            Optional.ofNullable(removed.failures().get(candidate.object().key()))
                    .ifPresent(failure -> report.accept(candidate, failure));
        }
        return new Result(removed.deleted(), failures);
    }

    private void keepClaimsOf(Candidate candidate) {
        if (!candidate.cause().mayDeleteData()) {
            StatefulSetClaims.detachFrom(candidate.object(), context.api())
                    .forEach(claim ->
                            context.tell(new ReleaseEvent.Kept(ObjectId.of(claim.body()), KeepReason.HOLDS_DATA)));
        }
    }

    private Reading read(Candidate candidate) {
        try {
            return new Reading(
                    candidate, context.api().find(candidate.object().target()).orElse(JsonValue.MISSING), "");
        } catch (OperationFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            return new Reading(
                    candidate, JsonValue.MISSING, "cannot delete " + candidate.object() + ": " + e.getMessage());
        }
    }

    /** A rollout that failed may never have reached the object, so one without the marks is not worth a word. */
    private boolean isSomebodyElsesNamesake(Reading reading) {
        Cause cause = reading.candidate().cause();
        return (cause == Cause.ORPHANED || cause == Cause.CREATED)
                && ownership.ownerOf(reading.live()) != Ownership.Owner.THIS_RELEASE;
    }

    /** A hook with the name of one of the release's objects has replaced that, and may go in its place. */
    private Optional<KeepReason> reasonToKeep(Candidate candidate, JsonValue live) {
        Ownership.Owner owner = ownership.ownerOf(live);
        if (candidate.manifestSaysKeep() || ResourcePolicy.saysKeep(live)) {
            return Optional.of(KeepReason.RESOURCE_POLICY);
        } else if (owner == Ownership.Owner.ANOTHER_RELEASE || owner == Ownership.Owner.NOBODY) {
            return Optional.of(KeepReason.NOT_OWNED);
        } else if (candidate.object().type().holdsData() && !candidate.cause().mayDeleteData()) {
            return Optional.of(KeepReason.HOLDS_DATA);
        }
        return candidate.attemptedAt().filter(began -> predates(live, began)).map(began -> KeepReason.ADOPTED);
    }

    /** The server counts in whole seconds. */
    private static boolean predates(JsonValue live, Instant time) {
        return Timestamps.read(live.at("metadata", "creationTimestamp"))
                .filter(created -> created.toEpochSecond() < time.getEpochSecond())
                .isPresent();
    }

    /** Deleting a namespace or a definition would delete the objects in it that are to stay. */
    private void spareContainers(List<Candidate> deletions, Map<KubeObject, KeepReason> kept) {
        Set<String> namespaces = new HashSet<>();
        Set<String> definitions = new HashSet<>();
        for (KubeObject object : kept.keySet()) {
            namespaces.add(object.namespace());
            definitions.add(object.type().plural() + "." + object.type().group());
        }
        deletions.removeIf(candidate -> {
            KubeObject object = candidate.object();
            boolean isNeeded = (object.type().isNamespace() && namespaces.contains(object.name()))
                    || (object.type().isDefinition() && definitions.contains(object.name()))
                    || KeptContents.existIn(object, context.api());
            if (isNeeded) {
                kept.put(object, KeepReason.HOLDS_KEPT_OBJECT);
            }
            return isNeeded;
        });
    }
}
