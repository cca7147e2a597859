package com.example.operator;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;

/** What one tenant should have. A real operator would read it from a custom resource or a database. */
record Tenant(String namespace, Settings settings) {
    enum Tier {
        FREE,
        GOLD
    }

    /** The chart's values, under the names of these components. */
    record Settings(Tier tier, int replicas, long uploadBytes) {}

    static List<Tenant> readAll(Path file) throws IOException {
        Properties lines = new Properties();
        try (Reader in = Files.newBufferedReader(file)) {
            lines.load(in);
        }
        return lines.stringPropertyNames().stream()
                .sorted()
                .map(namespace -> parse(namespace, lines.getProperty(namespace)))
                .toList();
    }

    private static Tenant parse(String namespace, String line) {
        String[] fields = line.strip().split("\\s*,\\s*");
        if (fields.length != 2) {
            throw new IllegalArgumentException(namespace + " needs a tier and a number of replicas");
        }
        Tier tier = Tier.valueOf(fields[0]);
        long uploadBytes = tier == Tier.GOLD ? 100_000_000 : 10_000_000;
        return new Tenant(namespace, new Settings(tier, Integer.parseInt(fields[1]), uploadBytes));
    }
}
