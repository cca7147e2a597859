package dev.pintle.benchmarks;

import java.util.HexFormat;
import java.util.Locale;
import java.util.Random;

/** Made-up indexes of charts in 200 versions each. */
final class GrownIndex {
    /** One chart in ten has it. */
    static final String KEYWORD = "topic3";

    private static final int VERSIONS_OF_A_CHART = 200;

    /** It has the fields and the length of a large public repository's rows. */
    private static final String ROW = """
              - annotations:
                  category: Infrastructure
                  images: |
                    - name: NAME
                      image: registry.example.com/apps/NAME:VERSION-debian-12-r0
                    - name: NAME-exporter
                      image: registry.example.com/apps/NAME-exporter:0.15.0-debian-12-r21
                    - name: shell
                      image: registry.example.com/apps/shell:12-debian-12-r30
                  licenses: Apache-2.0
                apiVersion: v2
                appVersion: VERSION
                created: "2026-03-04T05:06:07.123456789Z"
                dependencies:
                - condition: database.enabled
                  name: database
                  repository: oci://registry.example.com/charts
                  version: 19.x.x
                - name: common
                  repository: oci://registry.example.com/charts
                  tags:
                  - common
                  version: 2.x.x
                description: NAME is a service that stores, finds and hands out the things that
                  its users bring to it. It runs as one pod, or as several behind a balancer.
                digest: DIGEST
                home: https://example.com
                icon: https://example.com/assets/NAME/icon-220x234.png
                keywords:
                - NAME
                - TOPIC
                - storage
                - http
                maintainers:
                - name: The makers of NAME
                  url: https://example.com/charts
                name: NAME
                sources:
                - https://example.com/charts/tree/main/NAME
                urls:
                - https://charts.example.com/large/NAME-VERSION.tgz
                version: VERSION
            """;

    /** Helm needs the least memory for rows of few fields, and a search reads most of such a row. No two descriptions are alike. */
    private static final String WORDY_ROW = """
              - apiVersion: v2
                appVersion: VERSION
                created: "2026-03-04T05:06:07.123456789Z"
                description: NAME VERSION is a service.WORDS
                digest: DIGEST
                keywords:
                - TOPIC
                name: NAME
                urls:
                - https://charts.example.com/large/NAME-VERSION.tgz
                version: VERSION
            """.replace(
                    "WORDS",
                    " It stores, finds and hands out the things that its users bring to it.".repeat(9)
                            + " It runs as one pod.");

    private static final int WORDY_CHARTS = 150;

    private GrownIndex() {}

    static String of(int bytes) {
        return of(ROW, Integer.MAX_VALUE, bytes);
    }

    /** 150 charts with long descriptions, which come to 30 MB. */
    static String wordy() {
        return of(WORDY_ROW, WORDY_CHARTS, Integer.MAX_VALUE);
    }

    private static String of(String pattern, int charts, int bytes) {
        Random random = new Random(bytes);
        StringBuilder index = new StringBuilder("apiVersion: v1\nentries:\n");
        for (int chart = 0; chart < charts && index.length() < bytes; chart++) {
            String name = String.format(Locale.ROOT, "service-%04d", chart);
            String row = pattern.replace("NAME", name).replace("TOPIC", "topic" + chart % 10);
            index.append("  ").append(name).append(":\n");
            for (int number = VERSIONS_OF_A_CHART; number > 0 && index.length() < bytes; number--) {
                byte[] digest = new byte[32];
                random.nextBytes(digest);
                index.append(row.replace("VERSION", number / 50 + "." + number / 5 % 10 + "." + number % 5)
                        .replace("DIGEST", HexFormat.of().formatHex(digest)));
            }
        }
        return index.append("generated: \"2026-03-04T05:06:07Z\"\n").toString();
    }
}
