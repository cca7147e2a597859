package dev.pintle.testing.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Limit;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.Subprocess;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Runs the programs that tests name as their {@code postRenderer}. */
final class PostRenderPrograms {
    /** The one template that is left if a program drops the comments that name the files. */
    static final String MERGED = "manifest.yaml";

    private static final String MARKER = "#### file: ";
    private static final int MAX_ERROR_BYTES = 16 << 10;

    private final Environment environment;

    /** One at a time: the usual script for Kustomize writes its input to a file of a fixed name. */
    private final Lock running = new ReentrantLock();

    PostRenderPrograms(Environment environment) {
        this.environment = environment;
    }

    SortedMap<String, String> run(List<String> command, SortedMap<String, String> files) {
        StringBuilder input = new StringBuilder();
        files.forEach((name, text) -> input.append("---\n" + MARKER + name + "\n" + GoString.trimSpace(text) + "\n"));
        try {
            running.lockInterruptibly();
            try {
                return split(outputOf(command.stream().map(GoString::text).toList(), input.toString()));
            } finally {
                running.unlock();
            }
        } catch (InterruptedException e) {
            throw Interruption.raise();
        } catch (IOException | ExecutionException | OperationFailure e) {
            throw new Failure("post-render failed: " + GoString.of(String.valueOf(e.getMessage())), null, e);
        }
    }

    private String outputOf(List<String> command, String input)
            throws IOException, InterruptedException, ExecutionException {
        Path executable = environment
                .executable(command.get(0))
                .orElseThrow(() -> new IOException("unable to find binary at " + command.get(0)));
        try (Subprocess program = new Subprocess(environment.process(executable, command.subList(1, command.size())))) {
            program.feed(new ByteArrayInputStream(GoString.bytes(input)));
            Future<byte[]> output = program.readOutput((Limit.TEXT.current() << 20) + 1);
            Future<byte[]> errors = program.readErrors(MAX_ERROR_BYTES);
            Budget.checkBytes(output.get().length);
            int exitCode = program.waitFor();
            if (exitCode != 0) {
                throw new IOException(
                        (command.get(0) + " exited with " + exitCode + ": " + new String(errors.get(), UTF_8)).strip());
            }
            return GoString.of(output.get());
        }
    }

    private static SortedMap<String, String> split(String output) {
        SortedMap<String, String> files = new TreeMap<>();
        // A YAML tool drops the dashes before the first document, and keeps its comment.
        List<String> blocks = List.of(output.split("(?m)^(?:---\r?\n)?" + MARKER, -1));
        for (String block : blocks.subList(1, blocks.size())) {
            List<String> nameAndText = GoString.split(block + (block.contains("\n") ? "" : "\n"), "\n", 2);
            files.merge(nameAndText.get(0).strip(), nameAndText.get(1), (first, more) -> first + "---\n" + more);
        }
        if (files.isEmpty()) {
            files.put(MERGED, output);
        }
        return files;
    }
}
