package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.repository.internal.Internals;
import dev.pintle.repository.internal.fetch.ChartQuery;
import dev.pintle.repository.internal.fetch.RegistryCharts;
import dev.pintle.repository.internal.web.Urls;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which chart to fetch, and how. Immutable: each method returns a changed copy. */
public final class ChartReference {
    private final String name;
    private String version = "";
    private String repositoryUrl = "";
    private Access access = Access.standard();
    private boolean checksDigest = true;
    private boolean wantsProvenance;
    private @Nullable Verifier verifier;
    private @Nullable Keyring keyring;
    Optional<Duration> deadline = Optional.empty();

    private ChartReference(String name) {
        this.name = requireNonNull(name);
    }

    /** Takes {@code repository/chart}, the URL of an archive, or {@code oci://host/path} with an optional tag or digest. */
    public static ChartReference of(String reference) {
        return new ChartReference(reference);
    }

    /** A version, or a constraint such as {@code ^1.2}. By default the newest that is no prerelease. */
    public ChartReference version(String wanted) {
        return with(copy -> copy.version = requireNonNull(wanted));
    }

    /** The reference is then a chart's name in this repository, which need not have been added. Empty is none. */
    public ChartReference inRepository(String url) {
        return with(copy -> copy.repositoryUrl = requireNonNull(url));
    }

    /** For an added repository, its own login and certificates come first. */
    public ChartReference access(Access how) {
        return with(copy -> copy.access = requireNonNull(how));
    }

    /** Whether the archive must have the digest that the index gives. It must by default. */
    public ChartReference checkDigest(boolean check) {
        return with(copy -> copy.checksDigest = check);
    }

    /** Whether the provenance file is fetched too. It is not verified. */
    public ChartReference fetchProvenance(boolean fetch) {
        return with(copy -> copy.wantsProvenance = fetch);
    }

    /** The chart is used only if one of these keys signed its provenance file. */
    public ChartReference signedBy(Keyring keys) {
        return with(copy -> copy.keyring = requireNonNull(keys));
    }

    /**
     * The chart is used only if the verifier accepts its manifest, and that holds for one in the cache too. A chart that
     * is not in a registry has none, and is refused. Unless the reference has a digest, so is a chart whose own name or
     * version is not the one asked for.
     */
    public ChartReference verifiedBy(Verifier check) {
        return with(copy -> copy.verifier = requireNonNull(check));
    }

    /** How long fetching may take in all, with the index, retries and checks. By default, as {@link Repositories.Builder#deadline} says. */
    public ChartReference deadline(Duration time) {
        return with(copy -> copy.deadline = Optional.of(time));
    }

    /** @param shared the verifier of all that a {@link Repositories} fetches, which runs before this one's own */
    ChartQuery toQuery(@Nullable Verifier shared) {
        return new ChartQuery(name, version, repositoryUrl, access.settings, checksDigest, toChecks(shared));
    }

    ChartQuery.Checks toChecks(@Nullable Verifier shared) {
        List<Consumer<RegistryCharts.Found>> verifiers = Stream.of(shared, verifier)
                .filter(Objects::nonNull)
                .<Consumer<RegistryCharts.Found>>map(each -> found -> each.verify(new OciChart(found)))
                .toList();
        return new ChartQuery.Checks(wantsProvenance, keyring == null ? null : Internals.of(keyring), verifiers);
    }

    private ChartReference with(Consumer<ChartReference> edit) {
        ChartReference copy = new ChartReference(name);
        copy.version = version;
        copy.repositoryUrl = repositoryUrl;
        copy.access = access;
        copy.checksDigest = checksDigest;
        copy.wantsProvenance = wantsProvenance;
        copy.verifier = verifier;
        copy.keyring = keyring;
        copy.deadline = deadline;
        edit.accept(copy);
        return copy;
    }

    /** Shows no login. */
    @Override
    public String toString() {
        return Urls.shown(name);
    }
}
