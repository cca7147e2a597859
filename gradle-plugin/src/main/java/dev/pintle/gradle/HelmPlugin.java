package dev.pintle.gradle;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Provider;
import org.gradle.api.specs.Specs;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/** Adds the block {@code helm { }} and a task for each step, and makes them part of {@code check} and {@code assemble}. */
public final class HelmPlugin implements Plugin<Project> {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    @Override
    public void apply(Project project) {
        project.getPluginManager().apply(LifecycleBasePlugin.class);
        HelmExtension helm = project.getExtensions().create("helm", HelmExtension.class);
        Conventions.setDefaults(helm, project);
        TaskContainer tasks = project.getTasks();
        tasks.withType(HelmTask.class).configureEach(task -> {
            task.setGroup("helm");
            task.getProjectProperties().putAll(project.provider(() -> propertiesOf(project)));
            Conventions.inherit(task, helm);
        });

        TaskProvider<?> dependencies = register(
                tasks,
                "helmDependencyBuild",
                HelmDependencyBuild.class,
                "Fills each chart's charts/ with its dependencies.");
        List<TaskProvider<?>> checks = List.of(
                register(tasks, "helmLint", HelmLint.class, "Lints the charts."),
                register(tasks, "helmUnitTest", HelmUnitTest.class, "Runs the charts' unit tests."),
                register(
                        tasks,
                        "helmValidate",
                        HelmValidate.class,
                        "Checks the charts' objects against the schemas of Kubernetes."));
        register(tasks, "helmTemplate", HelmTemplate.class, "Renders the charts with no cluster.");
        TaskProvider<HelmPackage> packaging = register(
                tasks, "helmPackage", HelmPackage.class, "Packages the charts, and signs them if there is a PGP key.");
        List<TaskProvider<? extends HelmTask>> inOrder = List.of(
                register(
                        tasks,
                        "helmPush",
                        HelmPush.class,
                        "Publishes the charts, and signs them if there is a cosign key."),
                register(tasks, "helmVerify", HelmVerify.class, "Checks the charts' signatures."),
                register(tasks, "helmPlan", HelmPlan.class, "Shows what helmUpgrade would do."),
                register(tasks, "helmUpgrade", HelmUpgrade.class, "Upgrades or installs the releases."),
                register(tasks, "helmTest", HelmTest.class, "Runs the releases' test hooks."),
                register(tasks, "helmUninstall", HelmUninstall.class, "Removes the releases."));
        for (int i = 0; i < inOrder.size(); i++) {
            List<?> earlier = inOrder.subList(0, i);
            inOrder.get(i).configure(task -> task.mustRunAfter(checks, earlier));
        }
        // Tasks that a script adds too, or one could install the earlier snapshot while the new one is being pushed.
        TaskProvider<?> push = inOrder.get(0);
        tasks.withType(HelmPush.class).configureEach(task -> task.mustRunAfter(checks));
        tasks.withType(HelmVerify.class).configureEach(task -> task.mustRunAfter(checks, push));
        tasks.withType(RolloutTask.class).configureEach(task -> {
            task.mustRunAfter(checks);
            task.mustRunAfter(task.getFromRegistry().map(fetches -> fetches ? List.of(push) : List.of()));
        });
        tasks.named(LifecycleBasePlugin.CHECK_TASK_NAME, check -> check.dependsOn(checks));
        tasks.named(LifecycleBasePlugin.ASSEMBLE_TASK_NAME, assemble -> assemble.dependsOn(packaging));

        for (Class<? extends HelmTask> reader : List.of(
                HelmLint.class, HelmUnitTest.class, HelmValidate.class, HelmTemplate.class, HelmPackage.class)) {
            tasks.withType(reader).configureEach(task -> {
                task.mustRunAfter(dependencies);
                task.dependsOn(helm.getBuildDependencies().map(builds -> builds ? List.of(dependencies) : List.of()));
                // Otherwise a check that writes no file would never be up to date.
                task.getOutputs().upToDateWhen(Specs.satisfyAll());
            });
        }
        setDefaultsOfLocalTasks(tasks, project.getLayout().getBuildDirectory());
        setDefaultsOfRemoteTasks(tasks, packaging);
    }

    private static <T extends HelmTask> TaskProvider<T> register(
            TaskContainer tasks, String name, Class<T> type, String description) {
        return tasks.register(name, type, task -> task.setDescription(description));
    }

    /** With Maven's names too, so that one chart suits both tools. What the project has not set has no value. */
    private static Map<String, String> propertiesOf(Project project) {
        Map<String, String> properties = new TreeMap<>(Map.of(
                "project.name", project.getName(),
                "project.artifactId", project.getName(),
                "project.group", project.getGroup().toString(),
                "project.groupId", project.getGroup().toString(),
                "project.version", project.getVersion().toString(),
                "project.description", requireNonNullElse(project.getDescription(), "")));
        properties.values().removeAll(List.of("", Project.DEFAULT_VERSION));
        return properties;
    }

    private static void setDefaultsOfLocalTasks(TaskContainer tasks, DirectoryProperty build) {
        tasks.withType(HelmDependencyBuild.class).configureEach(task -> {
            task.getRecursive().convention(false);
            task.getVerifyDependencies().convention(false);
            task.getStateFile().convention(build.file("helm/" + task.getName() + ".state"));
            task.getOutputs().upToDateWhen(new HelmDependencyBuild.NothingToFetch());
            task.getOutputs().doNotCacheIf("Loading from a cache would delete charts/", Specs.satisfyAll());
        });
        tasks.withType(HelmLint.class).configureEach(task -> task.getStrict().convention(false));
        tasks.withType(HelmValidate.class)
                .configureEach(task -> task.getCiValues().convention(false));
        tasks.withType(HelmUnitTest.class).configureEach(task -> {
            task.getUpdateSnapshots().convention(false);
            task.getIgnoreFailures().convention(false);
            task.getOutputs().upToDateWhen(new HelmUnitTest.ReadsOnlyTheCharts());
            task.getReportsDirectory().convention(build.dir("test-results/" + task.getName()));
        });
        tasks.withType(HelmTemplate.class).configureEach(task -> {
            task.getIncludeCrds().convention(false);
            task.getOutputDirectory().convention(build.dir(folderOf(task, "helmTemplate", "manifests")));
        });
        tasks.withType(HelmPackage.class)
                .configureEach(task ->
                        task.getOutputDirectory().convention(build.dir(folderOf(task, "helmPackage", "packages"))));
    }

    /** A further task of a type gets a folder of its own, so that outputs never overlap. */
    private static String folderOf(Task task, String standardTask, String standardFolder) {
        return "helm/" + (task.getName().equals(standardTask) ? standardFolder : task.getName());
    }

    private static void setDefaultsOfRemoteTasks(TaskContainer tasks, TaskProvider<HelmPackage> packaging) {
        Provider<Directory> packages = packaging.flatMap(HelmPackage::getOutputDirectory);
        // The version is in an archive's name, so one that is set on helmPackage alone has to reach these too.
        for (Class<? extends HelmTask> user : List.of(HelmPush.class, HelmVerify.class, RolloutTask.class)) {
            tasks.withType(user).configureEach(task -> {
                task.getChartVersion().convention(packaging.flatMap(HelmPackage::getChartVersion));
                task.getKeepChartVersion().convention(packaging.flatMap(HelmPackage::getKeepChartVersion));
            });
        }
        tasks.withType(HelmPush.class).configureEach(task -> {
            task.getPackageDirectory().convention(packages);
            task.getReplaceSigned().convention(false);
        });
        tasks.withType(HelmVerify.class)
                .configureEach(task -> task.getPackageDirectory().convention(packages));
        tasks.withType(RolloutTask.class)
                .configureEach(task -> task.getPackageDirectory().convention(packages));
        tasks.withType(HelmUpgrade.class).configureEach(task -> {
            task.getWait().convention(true);
            task.getWaitTimeout().convention(TIMEOUT);
            task.getRollbackOnFailure().convention(false);
        });
        tasks.withType(HelmTest.class)
                .configureEach(task -> task.getWaitTimeout().convention(TIMEOUT));
        tasks.withType(HelmUninstall.class).configureEach(task -> {
            task.getWait().convention(true);
            task.getWaitTimeout().convention(TIMEOUT);
        });
    }
}
