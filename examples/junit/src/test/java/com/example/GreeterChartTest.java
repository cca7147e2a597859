package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartException;
import dev.pintle.chart.Manifest;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Values;
import dev.pintle.chart.ValuesCheck;
import dev.pintle.junit.ChartTests;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class GreeterChartTest {
    private static final Chart CHART = Chart.loadResource("charts/greeter", GreeterChartTest.class.getClassLoader());

    @Test
    void replicasCanBeSet() {
        assertEquals(Optional.of(3L), deployment("replicas: 3").field("spec", "replicas"));
    }

    @Test
    void aMistypedKeyIsRefused() {
        ChartException refusal = assertThrows(ChartException.class, () -> deployment("replcias: 3"));

        assertTrue(refusal.getMessage().contains("did you mean replicas?"));
    }

    /** Each test in the chart's tests/ folder becomes a JUnit test. */
    @TestFactory
    Stream<DynamicNode> suites() {
        return ChartTests.of(Path.of("src/main/resources/charts/greeter"));
    }

    private static Manifest deployment(String yaml) {
        RenderRequest request = RenderRequest.builder()
                .releaseName("hello")
                .values(Values.builder().yaml(yaml).build())
                .checkValues(ValuesCheck.STRICT)
                .build();
        return CHART.render(request).find("Deployment", "hello").orElseThrow();
    }
}
