package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Turning the checks of values up and down. */
class AdviceSettingsTest {
    @AutoClose
    private final Desk desk = new Desk();

    @BeforeEach
    void writeChart() {
        desk.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        template("{{ .Values.size }} {{ uuidv4 }}");
        desk.write("v.yaml", "size: 1\nsize: 2\nstray: 3\n");
    }

    @Test
    void theVariableMakesTheCheckStrictUnlessTheFlagSaysOtherwise() {
        desk.set("PINTLE_STRICT_VALUES", "1");
        assertThat(desk.refusal("template c --set stray=1")).contains("stray is not used");
        assertThat(desk.refusal("lint c --set stray=1")).contains("1 chart(s) failed");
        assertThat(desk.pintle("template c --set stray=1 --strict-values=false").err())
                .contains("stray is not used");
        desk.set("PINTLE_STRICT_VALUES", "0");
        desk.pintle("template c --set stray=1");
        desk.set("PINTLE_STRICT_VALUES", "ture");
        assertThat(desk.refusal("template c")).contains("invalid PINTLE_STRICT_VALUES");
    }

    @Test
    void oneKindIsSilencedAndTheOthersStay() {
        desk.set("PINTLE_ADVICE", "no-unused-key");
        assertThat(desk.pintle("template c -f v.yaml").err())
                .contains("duplicate key")
                .doesNotContain("stray");
        assertThat(desk.refusal("template c -f v.yaml --strict-values"))
                .contains("duplicate key")
                .doesNotContain("stray");
        assertThat(desk.pintle("lint c -f v.yaml").err())
                .contains("uuidv4 makes")
                .doesNotContain("stray");
        desk.set("PINTLE_ADVICE", "no-unsteady-output, no-duplicate-key");
        assertThat(desk.pintle("lint c -f v.yaml").err()).isEqualTo("Warning: v.yaml:3: stray is not used\n");
    }

    @Test
    void aNameThatIsNoKindIsRefused() {
        desk.set("PINTLE_ADVICE", "no-other");
        assertThat(desk.refusal("lint c")).contains("the kinds are unused-key, duplicate-key");
        desk.set("PINTLE_ADVICE", "unused-key");
        assertThat(desk.refusal("template c")).contains("a list such as no-unused-key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{{ toJson .Values | sha256sum }}", "{{ index .Values .Release.Name }}"})
    void aStrictCheckNamesTheKeysThatItCouldNotCheck(String reading) {
        template(reading + "{{ .Values.size }}{{ toJson .Values.labels }}");
        String values = " c --set stray=1,size=2,labels.a=b";
        for (String command : new String[] {"template", "lint"}) {
            assertThat(desk.pintle(command + values + " --strict-values").err())
                    .startsWith("Warning: could not check stray for unused keys: ");
            assertThat(desk.pintle(command + values).err()).isEmpty();
        }
        desk.set("PINTLE_ADVICE", "no-unchecked-values");
        assertThat(desk.pintle("template" + values + " --strict-values").err()).isEmpty();
    }

    @Test
    void aStrictCheckSaysThatASubchartWhichIsOffIsInItsWay() {
        desk.write(
                "c/Chart.yaml",
                "{name: c, version: 1.0.0, dependencies: [{name: s, version: 1.0.0, condition: s.wanted}]}");
        desk.write("c/charts/s/Chart.yaml", "{name: s, version: 1.0.0}");
        desk.write("c/charts/s/templates/a.yaml", "{{ end }}");
        assertThat(desk.pintle("template c --set stray=1,s.wanted=false --strict-values")
                        .err())
                .contains("could not check stray for unused keys: a template does not parse");
    }

    @Test
    void aStrictCheckNamesAScalarThatItCouldNotTry() {
        template("{{ if gt .Values.size 1.0 }}{{ .Values.size }}{{ end }}");
        desk.write("v.yaml", "size: 1.10");
        assertThat(desk.pintle("template c -f v.yaml --strict-values").err())
                .contains("could not check size for changed scalars");
    }

    private void template(String text) {
        desk.write("c/templates/a.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n# " + text);
    }
}
