package dev.pintle.consumers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Programs;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The descriptors are added to the finished jars, so no compiler holds them to the code. This does. */
class ModuleDescriptorsIT {
    private static final Pattern CLASS_NAME = Pattern.compile(
            "((?:dev/pintle|javax?|org/w3c|org/xml|org/bouncycastle|com/dylibso)(?:/[a-z][a-z0-9]*)+)/[A-Z]");

    @Test
    void eachModuleMayUseWhatItDoesAndExportsOnlyItsApi() throws IOException {
        // The first run of the tests in CI has no programs, and need not download the BOMs.
        Programs.helm();
        ModuleFinder jars = ModuleFinder.of(Stream.of(Consumer.ALONE.classPath().split(File.pathSeparator, -1))
                .map(Path::of)
                .toArray(Path[]::new));
        List<String> names = jars.findAll().stream()
                .map(jar -> jar.descriptor().name())
                .filter(name -> name.startsWith("dev.pintle"))
                .toList();
        java.lang.module.Configuration resolved =
                ModuleLayer.boot().configuration().resolve(jars, ModuleFinder.of(), names);

        assertThat(names).hasSizeGreaterThan(9).allSatisfy(name -> {
            ResolvedModule module = resolved.findModule(name).orElseThrow();
            ModuleDescriptor descriptor = module.reference().descriptor();
            assertThat(descriptor.isAutomatic()).isFalse();
            assertThat(descriptor.packages()).allMatch(own -> own.startsWith(name));
            assertThat(descriptor.exports())
                    .allMatch(export -> export.source().equals(name)
                            || (export.isQualified()
                                    && export.targets().stream().allMatch(names::contains)));
            assertThat(packagesUsedBy(module))
                    .as("what %s uses, and does not require or is not given", name)
                    .isSubsetOf(packagesOpenTo(module));
        });
    }

    private static Set<String> packagesUsedBy(ResolvedModule module) throws IOException {
        Set<String> used = new TreeSet<>();
        try (ModuleReader jar = module.reference().open()) {
            for (String file : jar.list()
                    .filter(name -> name.matches("dev/(?!.*/bundled/).*\\.class"))
                    .toList()) {
                String content = new String(jar.open(file).orElseThrow().readAllBytes(), ISO_8859_1);
                assertThat(content.contains(".internal.bundled."))
                        .as("whether relocation has rewritten a text in %s", file)
                        .isFalse();
                CLASS_NAME
                        .matcher(content)
                        .results()
                        .forEach(name -> used.add(name.group(1).replace('/', '.')));
            }
        }
        return used;
    }

    private static Set<String> packagesOpenTo(ResolvedModule module) {
        return Stream.concat(
                        module.reference().descriptor().packages().stream(),
                        module.reads().stream()
                                .flatMap(other -> other.reference().descriptor().exports().stream())
                                .filter(export -> !export.isQualified()
                                        || export.targets().contains(module.name()))
                                .map(ModuleDescriptor.Exports::source))
                .collect(Collectors.toSet());
    }
}
