package dev.pintle.support.internal.tls;

import dev.pintle.testbed.loopback.Identity;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A row of {@code certificate-chains.txt}: the verdict, the traits of a root, an intermediate and a leaf, and a setting. That
 * may say which {@code host} is asked for, which certificates the server {@code sends}, and which the client {@code trusts}.
 */
final class CertificateChain {
    private final List<String> columns;
    private final Map<String, Identity> made = new HashMap<>();

    private CertificateChain(String row) {
        columns = Stream.of(row.split("\\|", -1)).map(String::strip).toList();
    }

    static Stream<CertificateChain> all() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/certificate-chains.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(CertificateChain::new);
    }

    String verdict() {
        return columns.get(0);
    }

    String host() {
        return setting("host", "api.example.test");
    }

    LoopbackServer serve() {
        return LoopbackServer.secure(Stream.of(setting("sends", hasIntermediate() ? "leaf,intermediate" : "leaf")
                        .split(",", -1))
                .map(this::identity)
                .toArray(Identity[]::new));
    }

    String authorities() {
        return Stream.of(setting("trusts", "root").split(",", -1))
                .map(name -> switch (name) {
                    case "odd" -> "-----BEGIN CERTIFICATE-----\nb2Rk\n-----END CERTIFICATE-----\n";
                    case "cut-off" -> identity("other").certificatePem().substring(0, 200) + "\n";
                    default -> identity(name).certificatePem();
                })
                .collect(Collectors.joining());
    }

    private Identity identity(String name) {
        Identity identity = made.get(name);
        if (identity == null) {
            identity = make(name);
            made.put(name, identity);
        }
        return identity;
    }

    private Identity make(String name) {
        return switch (name) {
            case "root" -> Identity.selfSigned("CN=root", "ca " + columns.get(1));
            case "intermediate" -> identity("root").issue("CN=intermediate", "ca " + columns.get(2));
            case "leaf" -> {
                String traits = "names=api.example.test " + columns.get(3);
                yield traits.contains("self-signed")
                        ? Identity.selfSigned("CN=api.example.test", traits)
                        : identity(hasIntermediate() ? "intermediate" : "root").issue("CN=api.example.test", traits);
            }
            case "other" -> Identity.selfSigned("CN=other", "ca");
            case "namesake" -> Identity.selfSigned("CN=root", "ca");
            case "cross" -> identity("root").reissuedBy(identity("other"), "ca");
            case "expired-cross" -> identity("root").reissuedBy(identity("other"), "ca expired");
            case "renewed-root" -> identity("root").reissuedBy(null, "ca");
            case "renewed-intermediate" -> identity("intermediate").reissuedBy(identity("root"), "ca");
            default -> throw new IllegalArgumentException(name);
        };
    }

    private boolean hasIntermediate() {
        return !columns.get(2).equals("none");
    }

    private String setting(String name, String usual) {
        return Stream.of(columns.get(4).split(" ", -1))
                .filter(word -> word.startsWith(name + "="))
                .map(word -> word.substring(name.length() + 1))
                .findFirst()
                .orElse(usual);
    }

    @Override
    public String toString() {
        return String.join(" | ", columns);
    }
}
