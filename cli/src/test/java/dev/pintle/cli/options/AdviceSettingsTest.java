package dev.pintle.cli.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Turning the checks of values up and down. */
class AdviceSettingsTest {
    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void writeChart() {
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        template("{{ .Values.size }} {{ uuidv4 }}");
        work.write("v.yaml", "size: 1\nsize: 2\nstray: 3\n");
    }

    @Test
    void theVariableMakesTheCheckStrictUnlessTheFlagSaysOtherwise() {
        work.set("PINTLE_STRICT_VALUES", "1");
        assertThat(work.refusal("template c --set stray=1")).contains("stray is not used");
        assertThat(work.refusal("lint c --set stray=1")).contains("1 chart(s) failed");
        assertThat(work.pintle("template c --set stray=1 --strict-values=false").err())
                .contains("stray is not used");
        work.set("PINTLE_STRICT_VALUES", "0");
        work.pintle("template c --set stray=1");
        work.set("PINTLE_STRICT_VALUES", "ture");
        assertThat(work.refusal("template c")).contains("invalid PINTLE_STRICT_VALUES");
    }

    @Test
    void oneKindIsSilencedAndTheOthersStay() {
        work.set("PINTLE_ADVICE", "no-unused-key");
        assertThat(work.pintle("template c -f v.yaml").err())
                .contains("duplicate key")
                .doesNotContain("stray");
        assertThat(work.refusal("template c -f v.yaml --strict-values"))
                .contains("duplicate key")
                .doesNotContain("stray");
        assertThat(work.pintle("lint c -f v.yaml").err())
                .contains("uuidv4 makes")
                .doesNotContain("stray");
        work.set("PINTLE_ADVICE", "no-unsteady-output, no-duplicate-key");
        assertThat(work.pintle("lint c -f v.yaml").err()).isEqualTo("Warning: v.yaml:3: stray is not used\n");
    }

    @Test
    void aNameThatIsNoKindIsRefused() {
        work.set("PINTLE_ADVICE", "no-other");
        assertThat(work.refusal("lint c")).contains("the kinds are unused-key, duplicate-key");
        work.set("PINTLE_ADVICE", "unused-key");
        assertThat(work.refusal("template c")).contains("a list such as no-unused-key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{{ toJson .Values | sha256sum }}", "{{ index .Values .Release.Name }}"})
    void aStrictCheckNamesTheKeysThatItCouldNotCheck(String reading) {
        template(reading + "{{ .Values.size }}{{ toJson .Values.labels }}");
        String values = " c --set stray=1,size=2,labels.a=b";
        for (String command : new String[] {"template", "lint"}) {
            assertThat(work.pintle(command + values + " --strict-values").err())
                    .startsWith("Warning: could not check stray for unused keys: ");
            assertThat(work.pintle(command + values).err()).isEmpty();
        }
        work.set("PINTLE_ADVICE", "no-unchecked-values");
        assertThat(work.pintle("template" + values + " --strict-values").err()).isEmpty();
    }

    @Test
    void aStrictCheckSaysThatASubchartWhichIsOffIsInItsWay() {
        work.write(
                "c/Chart.yaml",
                "{name: c, version: 1.0.0, dependencies: [{name: s, version: 1.0.0, condition: s.wanted}]}");
        work.write("c/charts/s/Chart.yaml", "{name: s, version: 1.0.0}");
        work.write("c/charts/s/templates/a.yaml", "{{ end }}");
        assertThat(work.pintle("template c --set stray=1,s.wanted=false --strict-values")
                        .err())
                .contains("could not check stray for unused keys: a template does not parse");
    }

    @Test
    void aStrictCheckNamesAScalarThatItCouldNotTry() {
        template("{{ if gt .Values.size 1.0 }}{{ .Values.size }}{{ end }}");
        work.write("v.yaml", "size: 1.10");
        assertThat(work.pintle("template c -f v.yaml --strict-values").err())
                .contains("could not check size for changed scalars");
    }

    private void template(String text) {
        work.write("c/templates/a.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n# " + text);
    }
}
