package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.history.Timestamps;
import dev.pintle.release.internal.inspect.KeptContents;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.objects.ResourcePolicy;
import dev.pintle.release.internal.report.Events;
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
import org.jspecify.annotations.Nullable;

/** Decides which of a release's objects are deleted and which are kept: by resource policy, ownership and whether they hold data. */
public record RemovalPlanner(ApiClient api, Ownership ownership) {
    /** Why an object is to go. */
    public enum Cause {
        /** The user has asked for it, by an uninstall or by allowing data to be deleted. */
        REQUESTED,
        /** The new revision no longer has it. */
        DROPPED,
        /** A failed rollout has left it behind. Helm never deletes such an object, so failing to is only a warning. */
        ORPHANED,
        /** The run that is failing has created it. */
        CREATED;

        public boolean mayDeleteData() {
            return this == REQUESTED || this == CREATED;
        }
    }

    /**
     * An object to delete unless its live state speaks against that.
     *
     * @param attemptedAt for one that only failed revisions list, when the first began. An older object was only adopted
     */
    public record Candidate(KubeObject object, Cause cause, boolean manifestSaysKeep, Optional<Instant> attemptedAt) {
        public Candidate(KubeObject object, Cause cause, boolean manifestSaysKeep) {
            this(object, cause, manifestSaysKeep, Optional.empty());
        }

        /** The same candidate, for the run that has itself adopted the object and so need not compare clocks. */
        Candidate knownAsAdopted() {
            return new Candidate(object, cause, manifestSaysKeep, Optional.of(Instant.MAX));
        }
    }

    /**
     * What is to become of the candidates. One that does not exist is neither deleted nor kept.
     *
     * @param deletions with their live bodies
     * @param failures for the objects that could not be read
     */
    public record Removals(
            List<Candidate> candidates,
            List<Candidate> deletions,
            Map<KubeObject, Events.Keep> kept,
            Map<Candidate, OperationFailure> failures) {
        public static final Removals NONE = new Removals(List.of(), List.of(), Map.of(), Map.of());
    }

    private record Reading(
            Candidate candidate, JsonValue live, @Nullable OperationFailure failure) {}

    /** An object whose name the server generated cannot be found from its manifest, and is passed over. */
    public Removals plan(List<Candidate> candidates) {
        List<Candidate> named = candidates.stream()
                .filter(candidate -> !candidate.object().name().isEmpty())
                .toList();
        List<Candidate> deletions = new ArrayList<>();
        Map<KubeObject, Events.Keep> kept = new LinkedHashMap<>();
        Map<Candidate, OperationFailure> failures = new LinkedHashMap<>();
        for (Reading reading : api.workers().map(named, this::read)) {
            Candidate candidate = reading.candidate();
            if (reading.failure() != null && candidate.manifestSaysKeep()) {
                kept.put(candidate.object(), Events.Keep.RESOURCE_POLICY);
            } else if (reading.failure() != null) {
                failures.put(candidate, reading.failure());
            } else if (reading.live().isPresent() && !isSomebodyElsesNamesake(reading)) {
                reasonToKeep(candidate, reading.live())
                        .ifPresentOrElse(
                                reason -> kept.put(candidate.object(), reason),
                                () -> deletions.add(new Candidate(
                                        candidate.object().withBody(reading.live()), candidate.cause(), false)));
            }
        }
        spareContainers(deletions, kept, failures);
        return new Removals(candidates, deletions, kept, failures);
    }

    private Reading read(Candidate candidate) {
        try {
            return new Reading(candidate, api.find(candidate.object().target()).orElse(JsonValue.MISSING), null);
        } catch (OperationFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            return new Reading(
                    candidate,
                    JsonValue.MISSING,
                    new ObjectFailure(candidate.object(), e.during("cannot delete " + candidate.object())));
        }
    }

    /** A rollout that failed may never have reached the object, so one without the marks is not worth a word. */
    private boolean isSomebodyElsesNamesake(Reading reading) {
        Cause cause = reading.candidate().cause();
        return (cause == Cause.ORPHANED || cause == Cause.CREATED)
                && ownership.ownerOf(reading.live()) != Ownership.Owner.THIS_RELEASE;
    }

    /** A hook with the name of one of the release's objects has replaced that, and may go in its place. */
    private Optional<Events.Keep> reasonToKeep(Candidate candidate, JsonValue live) {
        Ownership.Owner owner = ownership.ownerOf(live);
        if (candidate.manifestSaysKeep() || ResourcePolicy.saysKeep(live)) {
            return Optional.of(Events.Keep.RESOURCE_POLICY);
        } else if (owner == Ownership.Owner.ANOTHER_RELEASE || owner == Ownership.Owner.NOBODY) {
            return Optional.of(Events.Keep.NOT_OWNED);
        } else if (candidate.object().type().holdsData() && !candidate.cause().mayDeleteData()) {
            return Optional.of(Events.Keep.HOLDS_DATA);
        }
        return candidate.attemptedAt().filter(began -> predates(live, began)).map(began -> Events.Keep.ADOPTED);
    }

    /** The server counts in whole seconds. */
    private static boolean predates(JsonValue live, Instant time) {
        return Timestamps.read(live.at("metadata", "creationTimestamp"))
                .filter(created -> created.toEpochSecond() < time.getEpochSecond())
                .isPresent();
    }

    /** Deleting a namespace or a definition would delete the objects in it that are to stay. */
    private void spareContainers(
            List<Candidate> deletions, Map<KubeObject, Events.Keep> kept, Map<Candidate, OperationFailure> failures) {
        Set<String> namespaces = new HashSet<>();
        Set<String> definitions = new HashSet<>();
        for (KubeObject object : kept.keySet()) {
            namespaces.add(object.namespace());
            definitions.add(object.type().plural() + "." + object.type().group());
        }
        deletions.removeIf(candidate -> {
            KubeObject object = candidate.object();
            try {
                boolean isNeeded = (object.type().isNamespace() && namespaces.contains(object.name()))
                        || (object.type().isDefinition() && definitions.contains(object.name()))
                        || KeptContents.existIn(object, api);
                if (isNeeded) {
                    kept.put(object, Events.Keep.HOLDS_KEPT_OBJECT);
                }
                return isNeeded;
            } catch (OperationFailure e) {
                failures.put(candidate, new ObjectFailure(object, e));
                return true;
            }
        });
    }
}
