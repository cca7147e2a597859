package dev.pintle.maven;

import dev.pintle.library.Pintle;
import dev.pintle.release.Uninstall;
import dev.pintle.release.WaitStrategy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Removes each release, the last first. One that does not exist is no error. */
@Mojo(name = "uninstall", defaultPhase = LifecyclePhase.POST_INTEGRATION_TEST, threadSafe = true)
public final class UninstallMojo extends ReleaseMojo {
    /** Waits until the objects are gone. */
    @Parameter(property = "pintle.wait", defaultValue = "true")
    boolean wait;

    /** For each hook and each wait. */
    @Parameter(property = "pintle.timeoutSeconds", defaultValue = "300")
    long timeoutSeconds;

    @Override
    List<ChartEntry> entries() throws IOException {
        List<ChartEntry> entries = new ArrayList<>(super.entries());
        Collections.reverse(entries);
        return entries;
    }

    @Override
    void run(Pintle pintle, ChartEntry entry) {
        String name = releaseOf(entry);
        Uninstall.Result result = pintle.releases()
                .uninstall(Uninstall.of(name)
                        .ignoreNotFound(true)
                        .waitStrategy(wait ? WaitStrategy.WATCHER : WaitStrategy.HOOK_ONLY)
                        .timeout(Duration.ofSeconds(timeoutSeconds)));
        result.kept().forEach(object -> getLog().info(EventLog.name(object) + " is kept by its resource policy"));
        result.notOwned()
                .forEach(object -> getLog().warn(EventLog.name(object) + " is kept: the release does not own it"));
        getLog().info("Release " + name + " is gone");
    }
}
