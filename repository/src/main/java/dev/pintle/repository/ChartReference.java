package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.repository.internal.web.Urls;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which chart to fetch, and how. Immutable: each method returns a changed copy. */
public final class ChartReference {
    final String name;
    String version = "";
    String repositoryUrl = "";
    Access access = Access.standard();
    boolean checksDigest = true;
    boolean wantsProvenance;

    @Nullable
    Verifier verifier;

    @Nullable
    Keyring keyring;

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

    ChartReference alsoVerifiedBy(@Nullable Verifier more) {
        Verifier own = verifier;
        if (more == null) {
            return this;
        }
        return verifiedBy(
                own == null
                        ? more
                        : chart -> {
                            more.verify(chart);
                            own.verify(chart);
                        });
    }

    /** A chart that this one turns out to be has to pass the same checks. */
    ChartReference checkedAs(ChartReference other) {
        return with(copy -> {
            copy.wantsProvenance = other.wantsProvenance;
            copy.keyring = other.keyring;
            copy.verifier = other.verifier;
        });
    }

    /**
     * The chart is used only if the verifier accepts its manifest, and that holds for one in the cache too. A chart that
     * is not in a registry has none, and is refused. Unless the reference has a digest, so is a chart whose own name or
     * version is not the one asked for.
     */
    public ChartReference verifiedBy(Verifier check) {
        return with(copy -> copy.verifier = requireNonNull(check));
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
        edit.accept(copy);
        return copy;
    }

    /** Shows no login. */
    @Override
    public String toString() {
        return Urls.shown(name);
    }
}
