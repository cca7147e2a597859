package dev.pintle.cli.options;

import dev.pintle.chart.PostRenderer;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.plugin.PluginException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The flags that choose a post-renderer. */
public final class PostRendererFlags {
    private static final Flag NAME = Flag.text("post-renderer", "The name of a plugin that changes what is rendered");
    private static final Flag ARGUMENTS = Flag.text("post-renderer-args", "An argument for it; repeat for more");
    public static final FlagGroup ALL = new FlagGroup("Post-rendering", NAME, ARGUMENTS);

    private static final String WRAPPING = """


            As in Helm 4, --post-renderer takes the name of a plugin, not a program. To wrap the program, save this as
            my-renderer/plugin.yaml, run 'pintle plugin install my-renderer', and pass --post-renderer my-renderer:

              apiVersion: v1
              name: my-renderer
              version: 0.1.0
              type: postrenderer/v1
              runtime: subprocess
              runtimeConfig:
                platformCommand:
                  - command:\s""";

    private PostRendererFlags() {}

    static Optional<PostRenderer> read(Services services) {
        List<String> names = services.arguments().all(NAME).stream()
                .filter(name -> !name.isEmpty())
                .toList();
        if (names.size() > 1) {
            throw invalid(names.get(1), "cannot specify --post-renderer flag more than once");
        }
        return names.stream().findFirst().map(name -> find(name, services));
    }

    private static PostRenderer find(String name, Services services) {
        try {
            PostRenderer plugin =
                    services.plugins().postRenderer(name, services.arguments().all(ARGUMENTS));
            return manifests -> requireOutput(name, plugin.process(manifests));
        } catch (PluginException e) {
            boolean isPath = !name.matches("[\\w-]+");
            throw invalid(name, e.getMessage() + (isPath ? WRAPPING + program(name, services.invocation()) : ""));
        }
    }

    /** Refuses empty output. The render would too, but could not name the plugin as Helm does. */
    private static String requireOutput(String name, String output) {
        if (output.isBlank()) {
            throw new CommandException("post-renderer \"" + name + "\" produced empty output");
        }
        return output;
    }

    /** The program as a plugin.yaml must name it: by its absolute path, or by a bare name for the PATH. */
    private static String program(String given, Invocation invocation) {
        Path path = invocation.path(given);
        return given.contains("/") || Files.exists(path)
                ? path.toAbsolutePath().normalize().toString()
                : given;
    }

    private static CommandException invalid(String name, String why) {
        return new CommandException("invalid argument \"" + name + "\" for \"--post-renderer\" flag: " + why);
    }
}
