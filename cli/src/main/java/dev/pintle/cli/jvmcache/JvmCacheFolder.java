package dev.pintle.cli.jvmcache;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps the folder of the {@link JvmCache} small. Only for the holder of its lock. */
record JvmCacheFolder(JvmCache cache) {
    private static final int MOST_KEPT = 4;
    private static final String DRAFT = "jvm.draft";

    // The user may have named a folder that holds other things too.
    private static final Pattern ENTRIES = Pattern.compile(JvmCache.PREFIX + "[\\w.]+-\\p{XDigit}{1,8}");
    private static final Pattern FAILURES = Pattern.compile(ENTRIES + "\\.failed");
    private static final Pattern DRAFTS = Pattern.compile(Pattern.quote(DRAFT) + "\\d+");

    /** Has a name of its own, since a JVM that a killed maker started may still write into an earlier one. */
    Path newDraft() throws IOException {
        return Files.createTempDirectory(cache.folder(), DRAFT);
    }

    void prune() throws IOException {
        newestFirst(DRAFTS).forEach(JvmCacheFolder::delete);
        newestFirst(ENTRIES).stream().filter(this::isUseless).forEach(JvmCacheFolder::delete);
        for (Pattern kind : List.of(ENTRIES, FAILURES)) {
            newestFirst(kind).stream().skip(MOST_KEPT).forEach(JvmCacheFolder::delete);
        }
    }

    /** Whether it is damaged, has lost its JDK or its jar, or is for what was in their place before. */
    private boolean isUseless(Path entry) {
        if (entry.equals(cache.entry())) {
            return !cache.isReady();
        }
        try {
            Path java = entry.resolve(JvmCache.JAVA_LINK).toRealPath();
            Path jar = entry.resolve(JvmCache.JAR_LINK).toRealPath();
            return java.equals(cache.java()) && jar.equals(cache.jar());
        } catch (IOException e) {
            return true;
        }
    }

    private List<Path> newestFirst(Pattern names) throws IOException {
        try (Stream<Path> all = Files.list(cache.folder())) {
            return all.filter(path -> names.matcher(path.toFile().getName()).matches())
                    .sorted(Comparator.comparingLong(path -> -path.toFile().lastModified()))
                    .toList();
        }
    }

    /** What cannot be deleted now is left for the next time. */
    private static void delete(Path path) {
        String[] names = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                ? path.toFile().list()
                : null;
        if (names != null) {
            Stream.of(names).map(path::resolve).forEach(JvmCacheFolder::delete);
        }
        path.toFile().delete();
    }
}
