package dev.pintle.plugin;

import static java.util.Objects.requireNonNull;

import dev.pintle.repository.Access;
import dev.pintle.repository.Keyring;
import dev.pintle.repository.internal.web.Urls;
import org.jspecify.annotations.Nullable;

/** What to install, and whom to trust. Immutable: each method returns a changed copy. */
public final class PluginSource {
    /** What a location turns out to be. Only an archive can be signed. */
    public enum Kind {
        FOLDER,
        ARCHIVE,
        GIT
    }

    final String location;
    final String version;
    final Access access;
    final @Nullable Keyring keyring;
    final boolean isVerified;

    private PluginSource(
            String location, String version, Access access, @Nullable Keyring keyring, boolean isVerified) {
        this.location = requireNonNull(location);
        this.version = requireNonNull(version);
        this.access = requireNonNull(access);
        this.keyring = keyring;
        this.isVerified = isVerified;
    }

    /**
     * A folder, an archive's path or URL, an {@code oci://} reference or a git URL. All but a folder need {@link
     * #signedBy} or {@link #unverified}.
     */
    public static PluginSource of(String location) {
        return new PluginSource(location, "", Access.standard(), null, true);
    }

    /** A version or a range, for a registry or git. For git it may also be a branch or a commit. */
    public PluginSource version(String wanted) {
        return new PluginSource(location, wanted, access, keyring, isVerified);
    }

    /** For a web server or a registry. Git has settings of its own. */
    public PluginSource access(Access how) {
        return new PluginSource(location, version, how, keyring, isVerified);
    }

    /** Refuses an archive unless one of these keys signed it. */
    public PluginSource signedBy(Keyring keys) {
        return new PluginSource(location, version, access, requireNonNull(keys), true);
    }

    /** Installs the plugin, and runs its hook, whoever made it. */
    public PluginSource unverified() {
        return new PluginSource(location, version, access, null, false);
    }

    /** Shows no login. */
    @Override
    public String toString() {
        return Urls.shown(location);
    }
}
