package dev.pintle.sigstore.internal.keyless;

import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebClient;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.repository.internal.web.WebResponse;
import dev.pintle.support.internal.process.Environment;
import dev.sigstore.AlgorithmRegistry;
import dev.sigstore.trustroot.SigstoreTrustedRoot;
import dev.sigstore.tuf.Fetcher;
import dev.sigstore.tuf.FileExceedsMaxLengthException;
import dev.sigstore.tuf.FileSystemTufStore;
import dev.sigstore.tuf.MetaFetcher;
import dev.sigstore.tuf.PassthroughCacheMetaStore;
import dev.sigstore.tuf.RootProvider;
import dev.sigstore.tuf.SigstoreTufClient;
import dev.sigstore.tuf.TrustedMetaStore;
import dev.sigstore.tuf.Updater;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A server that publishes a trusted root by The Update Framework. sigstore-java verifies the metadata, and {@link
 * WebClient} downloads it, with the same proxies, authorities and timeouts as any other request.
 *
 * @param firstRoot the TUF root that is believed until the cache has a newer one
 */
record TufRepository(String url, RootProvider firstRoot) {
    static final TufRepository PUBLIC = new TufRepository(
            "https://tuf-repo-cdn.sigstore.dev",
            RootProvider.fromResource(SigstoreTufClient.PUBLIC_GOOD_ROOT_RESOURCE));

    static final String TARGET = "trusted_root.json";

    /** Held, because the JDK forgets the settings of a logger that nobody refers to. */
    private static final Logger LIBRARY_LOG = Logger.getLogger(AlgorithmRegistry.class.getPackageName());

    /** Brings the cache in {@code ~/.sigstore-java} up to date, and reads the trusted root from it. */
    SigstoreTrustedRoot fetchTrustedRoot(Environment environment) {
        LIBRARY_LOG.setUseParentHandlers(false);
        Path cache = homeOf(environment).resolve(".sigstore-java/root");
        String failure = "cannot fetch Sigstore's trusted root from " + url + " into " + cache;
        try (WebClient web = new WebClient(environment, (label, bytes, total) -> {})) {
            return Check.get(failure, () -> new TufCache(cache, environment).update(draft -> update(web, draft)));
        }
    }

    private SigstoreTrustedRoot update(WebClient web, Path folder) {
        return Check.get("the update failed", () -> {
            FileSystemTufStore store = FileSystemTufStore.newFileSystemStore(folder);
            Updater updater = updater(web, store);
            updater.updateMeta();
            updater.downloadTarget(TARGET);
            return SigstoreTrustedRoot.from(new ByteArrayInputStream(store.readTarget(TARGET)));
        });
    }

    private Updater updater(WebClient web, FileSystemTufStore store) {
        return Updater.builder()
                .setTrustedRootPath(firstRoot)
                .setTrustedMetaStore(
                        TrustedMetaStore.newTrustedMetaStore(PassthroughCacheMetaStore.newPassthroughMetaCache(store)))
                .setTargetStore(store)
                .setMetaFetcher(MetaFetcher.newFetcher(new WebFetcher(web, url)))
                .setTargetFetcher(new WebFetcher(web, url + "/targets"))
                .build();
    }

    private static Path homeOf(Environment environment) {
        String home = environment.variable("HOME");
        return environment.path(home.isEmpty() ? System.getProperty("user.home", "") : home);
    }

    private record WebFetcher(WebClient web, String folder) implements Fetcher {
        @Override
        public String getSource() {
            return folder;
        }

        /** Null for a missing file, which is how the newest root is recognised. */
        @Override
        public byte @Nullable [] fetchResource(String name, int mostBytes) {
            WebResponse reply = web.send(new WebRequest("GET", Urls.inRepository(folder, name), TlsFiles.NONE)
                    .expectingPromptAnswer()
                    .download("", (mostBytes >> 20) + 1));
            if (reply.status() == 404) {
                return null;
            } else if (reply.requireSuccess().body().length > mostBytes) {
                throw new FileExceedsMaxLengthException(Urls.shown(reply.url()), mostBytes);
            }
            return reply.body();
        }
    }
}
