package dev.pintle.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds docs/architecture.md to its word. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.pintle.gotemplate", "dev.pintle.chart", "dev.pintle.release", "dev.pintle.cli");

    @ParameterizedTest
    @CsvSource({
        "gotemplate, dev.pintle.chart..",
        "gotemplate, dev.pintle.cli..",
        "gotemplate, dev.pintle.release..",
        "chart, dev.pintle.release..",
        "chart, dev.pintle.cli..",
        "release, dev.pintle.cli..",
        "cli, dev.pintle..internal.."
    })
    void modulesUseOnlyWhatIsBelowThem(String module, String forbidden) {
        noClasses()
                .that()
                .resideInAPackage("dev.pintle." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(forbidden)
                .check(PRODUCT);
    }

    @Test
    void onlyTheTransportKnowsFabric8() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.pintle.release.internal.connect")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8..")
                .check(PRODUCT);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.pintle.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void publicSignaturesHoldOnlyJdkAndPublicTypes() {
        assertThat(publicTypes()
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .map(JavaMember::getAllInvolvedRawTypes)
                        .flatMap(Set::stream)
                        .map(JavaClass::getPackageName))
                .isNotEmpty()
                .allMatch(name -> name.matches("java\\..*|dev\\.pintle\\.[a-z]+"));
    }

    @Test
    void thePublicSurfaceGrowsOnlyOnPurpose() {
        assertThat(publicTypes()
                        .map(type ->
                                type.getName().substring(type.getPackageName().length() + 1)))
                .containsExactlyInAnyOrder(
                        "GoTemplate",
                        "TemplateException",
                        "Chart",
                        "ChartException",
                        "InvalidManifestException",
                        "Location",
                        "Lookup",
                        "Manifest",
                        "RenderRequest",
                        "RenderRequest$Builder",
                        "Rendering",
                        "SchemaFetcher",
                        "Values",
                        "Values$Builder",
                        "Warning",
                        "ApplyMethod",
                        "Change",
                        "ChartRollout",
                        "ClusterAccess",
                        "ClusterAccess$Builder",
                        "DryRun",
                        "Formats",
                        "Hook",
                        "Install",
                        "ListQuery",
                        "ListQuery$Result",
                        "Release",
                        "ReleaseEvent",
                        "ReleaseEvent$HookLogged",
                        "ReleaseEvent$InstallingInstead",
                        "ReleaseEvent$Warned",
                        "ReleaseException",
                        "Releases",
                        "Releases$Builder",
                        "Rollback",
                        "Rollout",
                        "Status",
                        "StorageDriver",
                        "TestRun",
                        "TestRun$Result",
                        "Uninstall",
                        "Uninstall$Cascade",
                        "Uninstall$Result",
                        "Upgrade",
                        "Upgrade$EarlierValues",
                        "WaitStrategy",
                        "Main");
    }

    private static Stream<JavaClass> publicTypes() {
        return PRODUCT.stream()
                .filter(type -> !type.getPackageName().contains(".internal")
                        && type.getModifiers().contains(JavaModifier.PUBLIC));
    }
}
