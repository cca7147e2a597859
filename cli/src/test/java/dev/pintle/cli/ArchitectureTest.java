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
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds docs/architecture.md to its word. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(
                    location -> !location.contains("/test-classes/") && !location.contains("/internal/bundled/"))
            .importPackages(
                    "dev.pintle.gotemplate",
                    "dev.pintle.chart",
                    "dev.pintle.support",
                    "dev.pintle.testing",
                    "dev.pintle.repository",
                    "dev.pintle.release",
                    "dev.pintle.library",
                    "dev.pintle.plugin",
                    "dev.pintle.sigstore",
                    "dev.pintle.cli");

    @ParameterizedTest
    @CsvSource({
        "gotemplate, gotemplate",
        "chart, gotemplate chart",
        "support, gotemplate support",
        "testing, gotemplate chart support testing",
        "repository, gotemplate chart support repository",
        "release, gotemplate chart support release",
        "library, gotemplate chart repository release library",
        "plugin, gotemplate chart support repository plugin",
        "sigstore, gotemplate chart support repository sigstore",
    })
    void modulesUseOnlyWhatIsBelowThem(String module, String allowed) {
        assertThat(packagesUsedBy(module))
                .allMatch(name -> name.matches("dev\\.pintle\\.(" + allowed.replace(' ', '|') + ")\\b.*"));
    }

    @Test
    void theCommandLineUsesOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.pintle.cli..")
                .and()
                .doNotHaveFullyQualifiedName("dev.pintle.cli.output.Formats")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.pintle..internal..")
                .check(PRODUCT);
    }

    @Test
    void everyPublicExceptionIsAPintleException() {
        assertThat(publicTypes().filter(type -> type.isAssignableTo(Throwable.class)))
                .isNotEmpty()
                .allMatch(type -> type.isAssignableTo("dev.pintle.chart.PintleException"));
    }

    private static List<String> packagesUsedBy(String module) {
        List<String> used = PRODUCT.stream()
                .filter(type -> type.getPackageName().startsWith("dev.pintle." + module))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(dependency -> dependency.getTargetClass().getPackageName())
                .filter(name -> name.startsWith("dev.pintle."))
                .distinct()
                .toList();
        assertThat(used).isNotEmpty();
        return used;
    }

    @Test
    void onlyTheAdapterKnowsFabric8() {
        noClasses()
                .that()
                .haveSimpleNameNotStartingWith("Fabric8")
                .and()
                .areTopLevelClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8..")
                .check(PRODUCT);
    }

    /** The daemon leaves a call to a cold run when it gives a subprocess its working folder, as these do. */
    @Test
    void subprocessesStartOnlyWhereTheDaemonNoticesThem() {
        assertThat(PRODUCT.stream()
                        .filter(type -> !type.getPackageName().matches("dev\\.pintle\\.cli\\.(jvmcache|daemon)"))
                        .filter(type -> type.getConstructorCallsFromSelf().stream()
                                .anyMatch(call -> call.getTargetOwner().isEquivalentTo(ProcessBuilder.class)))
                        .map(JavaClass::getSimpleName))
                .as("Subprocess only asks for a terminal, for a program that Environment has prepared")
                .containsExactlyInAnyOrder("Environment", "KeyEnvironment", "Subprocess");
    }

    @Test
    void plannersOnlyRead() {
        Pattern writes = Pattern.compile(
                ".*\\.(ApiClient\\.(send|patch|once)|Records\\.(amend|supersede|delete|storage)|(Applier|Remover|ClusterWriter|Leases?|Takeover)\\..*)");
        assertThat(PRODUCT.stream()
                        .filter(type -> type.getPackageName().equals("dev.pintle.release.internal.plan"))
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .map(access -> access.getTargetOwner().getName() + "." + access.getName()))
                .isNotEmpty()
                .noneMatch(writes.asMatchPredicate());
    }

    @Test
    void packagesStaySmallEnoughToScan() {
        assertThat(PRODUCT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
                .allSatisfy((name, files) -> assertThat(files).as(name).isLessThanOrEqualTo(35));
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.pintle.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void publicSignaturesHoldOnlyJdkAndPublicTypes() {
        assertThat(publicTypes()
                        .filter(type -> !type.getSimpleName().equals("Fabric8Adapter"))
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
                        "Limits",
                        "Event",
                        "PintleException",
                        "PintleException$Kind",
                        "ChartPolicy",
                        "PostRenderer",
                        "Pintle",
                        "Pintle$Builder",
                        "Charts",
                        "Fabric8Adapter",
                        "Keyring",
                        "SigningKey",
                        "Provenance",
                        "Verifier",
                        "OciChart",
                        "OciChart$Attachment",
                        "Getter",
                        "Getter$Request",
                        "PluginArchive",
                        "PluginArchive$Signature",
                        "Plugin",
                        "Plugins",
                        "Plugins$Builder",
                        "PluginException",
                        "PluginInstaller",
                        "PluginSource",
                        "PluginSource$Kind",
                        "Signer",
                        "Trust",
                        "Verified",
                        "SigstoreException",
                        "Keyless",
                        "Match",
                        "Configuration",
                        "Explanation",
                        "Subchart",
                        "ValueHistory",
                        "ValueOrigin",
                        "ValueOrigin$Effect",
                        "ValueOrigin$Route",
                        "ValuesCheck",
                        "ValuesDiff",
                        "ValuesDiff$AffectedKey",
                        "ValuesDiff$AffectedKey$Problem",
                        "ValuesDiff$Change",
                        "ValuesDiff$Change$Kind",
                        "Warning$Kind",
                        "Chart",
                        "ChartException",
                        "Finding",
                        "Finding$Severity",
                        "InvalidManifestException",
                        "LintReport",
                        "Linter",
                        "Linter$Builder",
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
                        "DiffOptions",
                        "Difference",
                        "Difference$Field",
                        "Difference$Kind",
                        "Difference$Line",
                        "Difference$Mark",
                        "Diffs",
                        "ReleaseDrift",
                        "DryRun",
                        "Hook",
                        "Hook$Phase",
                        "HookEvent",
                        "Install",
                        "ListQuery",
                        "ListQuery$Result",
                        "Release",
                        "ReleaseEvent",
                        "ReleaseEvent$HookLogged",
                        "ReleaseEvent$InstallingInstead",
                        "ReleaseEvent$Warned",
                        "ReleaseEvent$RollingBack",
                        "ReleaseEvent$Skipped",
                        "ReleaseEvent$Unchanged",
                        "ReleaseException",
                        "ReleasePlan",
                        "ReleasePlan$Change",
                        "ReleasePlan$Create",
                        "ReleasePlan$Delete",
                        "ReleasePlan$FieldChange",
                        "ReleasePlan$Keep",
                        "ReleasePlan$Problem",
                        "ReleasePlan$Problem$Kind",
                        "ReleasePlan$Recreate",
                        "ReleasePlan$Reject",
                        "ReleasePlan$RevisionId",
                        "ReleasePlan$RunHook",
                        "ReleasePlan$Step",
                        "ReleasePlan$Unchanged",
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
                        "ContainerLog",
                        "ObjectState",
                        "ReleaseEvent$Diagnosed",
                        "ReleaseEvent$HolderWatched",
                        "ReleaseEvent$Progressed",
                        "ReleaseEvent$Kept",
                        "ReleaseEvent$DefaultsHidden",
                        "KeepReason",
                        "Remedy",
                        "ObjectId",
                        "ReleaseException$Reason",
                        "Chart$Part",
                        "ChartArchive",
                        "ChartCache",
                        "Scaffold",
                        "Access",
                        "ChartReference",
                        "DependencyReport",
                        "DependencyReport$Entry",
                        "DependencyReport$State",
                        "DependencyRequest",
                        "Download",
                        "HelmFolders",
                        "IndexRequest",
                        "OciManifest",
                        "PlannedDependency",
                        "PlannedDependency$Source",
                        "Refresh",
                        "Repositories",
                        "Repositories$Builder",
                        "Repository",
                        "RepositoryEvent",
                        "RepositoryEvent$ChartEntered",
                        "RepositoryEvent$Pulled",
                        "RepositoryEvent$Received",
                        "RepositoryEvent$RefreshEnded",
                        "RepositoryEvent$RefreshStarted",
                        "RepositoryEvent$SavingEnded",
                        "RepositoryEvent$SavingStarted",
                        "RepositoryEvent$Warned",
                        "RepositoryException",
                        "SignedVersionException",
                        "SearchHit",
                        "SearchQuery",
                        "AssertionFailure",
                        "AssertionFailure$TemplateLine",
                        "ChartResult",
                        "Coverage",
                        "Coverage$Branch",
                        "Coverage$Format",
                        "Coverage$NamedTemplate",
                        "Coverage$Share",
                        "Coverage$TemplateFile",
                        "Coverage$UntestedValue",
                        "SuiteResult",
                        "SuiteResult$Snapshots",
                        "TestOutcome",
                        "TestResult",
                        "UnitTestReport",
                        "UnitTestReport$Format",
                        "UnitTests",
                        "UnitTests$Builder",
                        "UnitTests$Listener",
                        "FindingFormat",
                        "Validation",
                        "Validation$UncheckedKind",
                        "ValidationException",
                        "Validator",
                        "Validator$Builder",
                        "Violation",
                        "Violation$Rule",
                        "Main");
    }

    private static Stream<JavaClass> publicTypes() {
        return PRODUCT.stream()
                .filter(type -> !type.getPackageName().contains(".internal")
                        && !type.getPackageName().startsWith("dev.pintle.cli.")
                        && type.getModifiers().contains(JavaModifier.PUBLIC));
    }
}
