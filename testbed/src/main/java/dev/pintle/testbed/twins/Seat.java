package dev.pintle.testbed.twins;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Background;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.cluster.KeyType;
import dev.pintle.testbed.cluster.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One program's side of a scenario. Its commands run as the administrator, in its namespace.
 *
 * <p>Beside $NS, a scenario can use the kubeconfig files $ADMIN, $TENANT, $RSA and $EC, and the parts $SERVER, $CA and
 * $TOKEN.
 */
final class Seat implements AutoCloseable {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");
    private static final Pattern VARIABLE = Pattern.compile("\\$([A-Z]{2,})");

    private final Cluster cluster;
    private final Program program;
    private final Territory territory;
    private final Actions actions;
    private final Scratch folder = new Scratch();
    private final List<String> queuedActions = new ArrayList<>();

    /** What a command printed, and the snapshot after it. */
    record Outcome(Program.Result result, List<String> snapshot) {}

    Seat(Cluster cluster, Program program) {
        this.cluster = cluster;
        this.program = program;
        this.territory = new Territory(cluster.api(), cluster.newNamespace());
        this.actions = new Actions(cluster, territory);
    }

    Program program() {
        return program;
    }

    void write(String name, String content) {
        folder.write(name, expand(content));
    }

    void perform(String action) {
        actions.perform(expand(action));
    }

    void performDuringNextCommand(String action) {
        queuedActions.add(action);
    }

    Outcome runAndObserve(Program runner, String command, List<String> errorPhrases) {
        int earlier = exchanges().size();
        var meanwhile = Background.call(() -> {
            queuedActions.forEach(this::perform);
            queuedActions.clear();
            return true;
        });
        Program.Result result = run(runner, command);
        if (!result.failed()) {
            meanwhile.join();
        }
        List<String> snapshot = new ArrayList<>(Snapshot.of(territory.objects(), errorPhrases));
        snapshot.add("changes "
                + String.join(
                        " ",
                        Territory.changes(exchanges().stream().skip(earlier).toList())));
        return new Outcome(result, snapshot);
    }

    Program.Result run(Program runner, String command) {
        List<String> words = new ArrayList<>(WORD.matcher(expand(command))
                .results()
                .map(word -> requireNonNullElse(word.group(1), word.group()))
                .toList());
        Map<String, String> environment =
                new HashMap<>(Program.Call.in(folder.path(), words).environment());
        environment.put("KUBECONFIG", kubeconfig().toString());
        while (words.get(0).matches("[A-Z_]+=.*")) {
            String[] variable = words.remove(0).split("=", 2);
            environment.put(variable[0], variable[1]);
        }
        return runner.run(new Program.Call(folder.path(), words, environment, ""));
    }

    private List<Proxy.Exchange> exchanges() {
        return actions.proxy().map(Proxy::exchanges).orElse(List.of());
    }

    private Path kubeconfig() {
        String namespace = territory.namespace();
        return actions.proxy().map(proxy -> proxy.kubeconfig(namespace)).orElseGet(() -> cluster.kubeconfig(namespace));
    }

    private String expand(String text) {
        return VARIABLE.matcher(text)
                .replaceAll(match ->
                        Matcher.quoteReplacement(valueOf(match.group(1)).toString()));
    }

    private Object valueOf(String variable) {
        return switch (variable) {
            case "NS" -> territory.namespace();
            case "ADMIN" -> kubeconfig();
            case "TENANT" -> cluster.tenantKubeconfig(territory.namespace());
            case "RSA", "EC" -> cluster.certificateKubeconfig(KeyType.valueOf(variable), territory.namespace());
            case "SERVER" -> cluster.server();
            case "CA" -> cluster.authorityFile();
            case "TOKEN" -> cluster.adminToken();
            default -> throw new IllegalArgumentException("no such variable: $" + variable);
        };
    }

    @Override
    public void close() {
        try (folder) {
            actions.close();
        }
    }
}
