package dev.pintle.sigstore;

import dev.pintle.sigstore.internal.keyless.KeylessSigner;
import dev.pintle.sigstore.internal.keyless.TrustedRoot;
import dev.pintle.support.internal.process.Environment;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which Sigstore to use for {@link Signer#keyless} and {@link Trust#ofIdentity}: by default, the public one. It is
 * immutable.
 */
public final class Keyless {
    private final Environment environment;
    private final @Nullable Path trustedRoot;
    private final String token;
    private final String fulcio;
    private final String rekor;

    private Keyless(Environment environment, @Nullable Path trustedRoot, String token, String fulcio, String rekor) {
        this.environment = environment;
        this.trustedRoot = trustedRoot;
        this.token = token;
        this.fulcio = fulcio;
        this.rekor = rekor;
    }

    /**
     * Starts from the public service.
     *
     * @param variables where proxies, {@code SIGSTORE_ID_TOKEN} and GitHub Actions' token are looked for
     * @param workingFolder what the names of files are relative to
     */
    public static Keyless in(Map<String, String> variables, Path workingFolder) {
        return new Keyless(
                new Environment(Map.copyOf(variables), workingFolder),
                null,
                "",
                KeylessSigner.PUBLIC_FULCIO,
                KeylessSigner.PUBLIC_REKOR);
    }

    /** The JSON file of authorities and logs to believe. Without it, the public root is fetched by TUF. */
    public Keyless trustedRoot(Path file) {
        return new Keyless(environment, file, token, fulcio, rekor);
    }

    /** For signing: an OpenID Connect token, or the name of a file that holds one. It goes only to Fulcio. */
    public Keyless identityToken(String tokenOrFile) {
        return new Keyless(environment, trustedRoot, tokenOrFile, fulcio, rekor);
    }

    /** For signing: another certificate authority, which needs a {@link #trustedRoot}. */
    public Keyless fulcioUrl(String url) {
        return new Keyless(environment, trustedRoot, token, url, rekor);
    }

    /** For signing: another log, which needs a {@link #trustedRoot}. */
    public Keyless rekorUrl(String url) {
        return new Keyless(environment, trustedRoot, token, fulcio, url);
    }

    TrustedRoot root() {
        return new TrustedRoot(trustedRoot, environment);
    }

    KeylessSigner signer() {
        return new KeylessSigner(token, fulcio, rekor, root(), environment);
    }
}
