package dev.pintle.plugin.internal.wasm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class ModuleCacheTest {
    @AutoClose
    private final Scratch scratch = new Scratch();

    private final Path folder = scratch.path().resolve("above/wasm");
    private final List<String> log = new CopyOnWriteArrayList<>();
    private long mostBytes = ModuleCache.MOST_BYTES;

    private static CompiledModule compiled(String module) {
        return new CompiledModule(
                UTF_8.encode("outline of " + module),
                UTF_8.encode("image"),
                Map.of("One", UTF_8.encode(module), "Two", UTF_8.encode("")));
    }

    /** Asks for the module, checks the answer, and says whether the compiler was needed. */
    private boolean compiles(String module) {
        AtomicInteger calls = new AtomicInteger();
        CompiledModule answer = new ModuleCache(folder, mostBytes, Clock.systemUTC(), log::add)
                .get(module.getBytes(UTF_8), () -> {
                    calls.incrementAndGet();
                    return compiled(module);
                });
        assertThat(answer).isEqualTo(compiled(module));
        return calls.get() > 0;
    }

    private Path entryOf(String module) {
        return folder.resolve(CacheEntry.Key.of(CompiledModule.recipe(), module.getBytes(UTF_8))
                        .name() + ".compiled");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.toList();
        }
    }

    @Test
    void eachModuleIsCompiledOnceIntoAPrivateFile() throws IOException {
        assertThat(Stream.of("a", "b", "a", "b").map(this::compiles)).containsExactly(true, true, false, false);

        assertThat(files()).containsExactlyInAnyOrder(entryOf("a"), entryOf("b"));
        assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(Files.getPosixFilePermissions(entryOf("a"))).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(log).isEmpty();
    }

    @Test
    void everyCutAndEveryChangedByteIsSeen() throws IOException {
        CacheEntry.Key key = CacheEntry.Key.of("recipe", new byte[] {1});
        byte[] whole = CacheEntry.write(key, compiled("a"), mostBytes);

        for (int i = 0; i < whole.length; i++) {
            byte[] changed = whole.clone();
            changed[i] ^= 1;
            for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, i))) {
                assertThatIOException().isThrownBy(() -> CacheEntry.read(key, ByteBuffer.wrap(damaged)));
            }
        }
        assertThatIOException()
                .isThrownBy(() ->
                        CacheEntry.read(CacheEntry.Key.of("other recipe", new byte[] {1}), ByteBuffer.wrap(whole)));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 50})
    void anEntryThatIsCutShortIsReplaced(int length) throws IOException {
        compiles("a");
        Files.write(entryOf("a"), Arrays.copyOf(Files.readAllBytes(entryOf("a")), length));

        assertThat(List.of(compiles("a"), compiles("a"))).containsExactly(true, false);
        assertThat(log).singleElement().asString().contains("damaged");
    }

    @Test
    void anotherModulesEntryUnderTheSameNameIsNotUsed() throws IOException {
        compiles("a");
        Files.move(entryOf("a"), entryOf("b"));

        assertThat(compiles("b")).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "above/wasm, rwxrwx---, is not private",
        "above/wasm, rwx---r-x, is not private",
        "above, rwxrwxr-x, other users can write",
        "above, rwxr-xrwx, other users can write",
    })
    void aFolderThatOthersCanReachIsNeitherReadNorWritten(String name, String mode, String reason) throws IOException {
        compiles("a");
        Files.setPosixFilePermissions(scratch.path().resolve(name), PosixFilePermissions.fromString(mode));

        assertThat(List.of(compiles("a"), compiles("b"))).containsExactly(true, true);
        assertThat(files()).containsExactly(entryOf("a"));
        assertThat(log).hasSize(2).allMatch(line -> line.contains(reason));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "..", "ENTRY"})
    void whatAnotherUserOwnsIsNotRead(String name) throws IOException {
        assumeTrue(Files.getAttribute(scratch.path(), "unix:uid").equals(0), "only root can give a file away");
        compiles("a");
        Files.setAttribute(name.equals("ENTRY") ? entryOf("a") : folder.resolve(name), "unix:uid", 12345);

        assertThat(compiles("a")).isTrue();
    }

    @Test
    void anEntryThatOthersCanWriteIsReplaced() throws IOException {
        compiles("a");
        Files.setPosixFilePermissions(entryOf("a"), PosixFilePermissions.fromString("rw-rw-rw-"));

        assertThat(List.of(compiles("a"), compiles("a"))).containsExactly(true, false);
    }

    @Test
    void aLinkInAnEntrysPlaceIsNotFollowed() throws IOException {
        compiles("a");
        Path elsewhere = Files.move(entryOf("a"), scratch.path().resolve("elsewhere"));
        Files.setLastModifiedTime(elsewhere, FileTime.fromMillis(0));
        Files.createSymbolicLink(entryOf("a"), elsewhere);

        assertThat(List.of(compiles("a"), compiles("a"))).containsExactly(true, false);
        assertThat(Files.getLastModifiedTime(elsewhere).toMillis()).isZero();
    }

    @Test
    void aFolderThatCannotBeMadeCostsOnlyTime() {
        scratch.write("above", "a file");

        assertThat(compiles("a")).isTrue();
        assertThat(log).singleElement().asString().startsWith("cannot use the cache");
    }

    @Test
    void theEntryUnusedForTheLongestGoesFirst() throws IOException {
        compiles("a");
        compiles("b");
        Path foreign = Files.writeString(folder.resolve("notes.compiled"), "the user's");
        Path draft = Files.writeString(folder.resolve(".pintle-draft-1"), "left by a kill");
        for (Path old : List.of(foreign, draft, entryOf("a"))) {
            Files.setLastModifiedTime(old, FileTime.fromMillis(1000));
        }
        Files.setLastModifiedTime(entryOf("b"), FileTime.fromMillis(2000));
        mostBytes = 2 * Files.size(entryOf("a"));

        compiles("a");
        compiles("c");
        compiles("too large".repeat((int) mostBytes));

        assertThat(files()).containsExactlyInAnyOrder(entryOf("a"), entryOf("c"), foreign);
    }

    @Test
    void runsSideBySideSeeNoHalfEntry() throws IOException {
        IntStream.range(0, 40).parallel().forEach(run -> compiles("module " + run / 8));

        assertThat(files()).hasSize(5);
        assertThat(log).isEmpty();
    }
}
