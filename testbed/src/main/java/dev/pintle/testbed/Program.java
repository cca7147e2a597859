package dev.pintle.testbed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Helm, or Pintle. */
@FunctionalInterface
public interface Program {
    /** Runs with nothing in its environment but the call's variables. */
    Result run(Call call);

    /** One command line. */
    record Call(Path folder, List<String> arguments, Map<String, String> environment, String input) {
        /** Its configuration folders are under the given one, and it has no cluster. */
        public static Call in(Path folder, List<String> arguments) {
            Map<String, String> environment = new HashMap<>(Map.of("TZ", "UTC"));
            Map.of(
                            "HOME",
                            "home",
                            "KUBECONFIG",
                            "kubeconfig",
                            "HELM_CACHE_HOME",
                            "cache",
                            "HELM_CONFIG_HOME",
                            "config",
                            "HELM_DATA_HOME",
                            "data")
                    .forEach((variable, name) ->
                            environment.put(variable, folder.resolve(name).toString()));
            return new Call(folder, arguments, environment, "");
        }

        public Call with(String variable, String value) {
            Map<String, String> changed = new HashMap<>(environment);
            changed.put(variable, value);
            return new Call(folder, arguments, changed, input);
        }
    }

    /** What a run left. Standard output has one char for each byte. */
    record Result(int exit, String out, String err) {
        public boolean failed() {
            return exit != 0;
        }

        public String text() {
            return new String(out.getBytes(ISO_8859_1), UTF_8);
        }
    }
}
