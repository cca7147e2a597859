package dev.pintle.cli.output;

import dev.pintle.chart.Manifest;
import dev.pintle.chart.Rendering;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Invocation;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** {@code --output-dir}: one file for each template. */
public final class OutputFolder {
    private final Invocation invocation;
    private final Map<String, ByteArrayOutputStream> files = new LinkedHashMap<>();
    private final StringBuilder report = new StringBuilder();

    private OutputFolder(Invocation invocation) {
        this.invocation = invocation;
    }

    /** Writes the rendering's files. As in Helm, the release's folder takes everything but the CRDs. */
    public static void write(Rendering rendering, String folder, String releaseFolder, Invocation invocation)
            throws IOException {
        OutputFolder output = new OutputFolder(invocation);
        String releasePath = releaseFolder.isEmpty()
                ? folder
                : Path.of(folder, releaseFolder).normalize().toString();
        rendering.crds().forEach(crd -> output.add(folder, crd));
        rendering.manifests().forEach(manifest -> output.add(releasePath, manifest));
        rendering.hooks().forEach(hook -> output.add(releasePath, hook));
        output.files.forEach((name, content) -> OutputFile.replace(name, content.toByteArray(), invocation));
        invocation.print(output.report + "\n");
    }

    private void add(String folder, Manifest manifest) {
        String file = folder + File.separator + manifest.source();
        // Only a system that also splits paths at backslashes could be led out of the folder.
        if (!invocation
                .path(file)
                .toAbsolutePath()
                .normalize()
                .startsWith(invocation.path(folder).toAbsolutePath().normalize())) {
            throw new CommandException("refusing to write " + manifest.source() + ", which is outside " + folder);
        }
        files.computeIfAbsent(file, name -> new ByteArrayOutputStream()).writeBytes(manifest.toBytes());
        report.append("wrote ").append(file).append('\n');
    }
}
