package dev.pintle.testbed.twins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.WebServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A seat's own folder, with Helm's files in it, and servers that both seats share: $URL serves the folder $WWW, and wants
 * $LOGIN below {@code /private}. $OCI is a fresh path in an open registry.
 *
 * <pre>
 * sh COMMAND      a shell command, with Helm on its path
 * once COMMAND    the same in Helm's seat alone, for what goes to the servers
 * </pre>
 */
public final class FileWorld implements World {
    private static final AtomicInteger PATHS = new AtomicInteger();

    private final WebServer server;
    private final int number;
    private final boolean leads;

    private FileWorld(WebServer server, int number, boolean leads) {
        this.server = server;
        this.number = number;
        this.leads = leads;
    }

    public static List<World> pair() {
        WebServer server = new WebServer();
        server.requireLogin("/private");
        int number = PATHS.incrementAndGet();
        return List.of(new FileWorld(server, number, true), new FileWorld(server, number, false));
    }

    @Override
    public Object valueOf(String variable) {
        return switch (variable) {
            case "URL" -> server.url();
            case "WWW" -> server.folder().path();
            case "LOGIN" -> "--username " + Account.USER + " --password " + Account.PASSWORD;
            case "OCI" -> "oci://" + OciRegistry.OPEN.host() + "/s" + number;
            default -> throw new IllegalArgumentException("no such variable: $" + variable);
        };
    }

    @Override
    public Map<String, String> environment() {
        return Map.of();
    }

    @Override
    public void perform(String action, Path folder) {
        String[] words = action.split(" ", 2);
        if (leads || words[0].equals("sh")) {
            try (Scratch home = new Scratch()) {
                Program.Call call = Program.Call.in(
                                home.path(), List.of("-ec", "cd \"$0\"; " + words[1], folder.toString()))
                        .with("PATH", Programs.path());
                Program.Result result = Programs.at(Path.of("/bin/sh")).run(call);
                assertThat(result.failed()).as(result.err()).isFalse();
            }
        }
    }

    @Override
    public List<String> snapshot(Path folder, List<String> errorPhrases) {
        return FileSnapshot.of(folder);
    }

    @Override
    public void close() {
        if (leads) {
            server.close();
        }
    }
}
