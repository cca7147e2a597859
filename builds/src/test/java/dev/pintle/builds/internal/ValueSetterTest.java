package dev.pintle.builds.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueSetterTest {
    /** In the tables, a semicolon is the end of a line. */
    private static String set(String yaml, String key, String scalar) {
        String content = GoString.of(yaml.replace(';', '\n'));
        return GoString.text(Budget.run(() -> new ValueSetter("values.yaml", content, key).setTo(scalar)))
                .replace('\n', ';');
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            `# top;image:;  # the tag;  tag: latest  # why;;z: 1;` => image.tag => `# top;image:;  # the tag;  tag: "é"  # why;;z: 1;`
            `a: ''` => a => `a: "é"`
            `a:;b: 1` => a => `a: "é";b: 1`
            `a: |-;  long;  text;b: 1;` => a => `a: "é";b: 1;`
            `a: {b: 1, c: 2}` => a.b => `a: {b: "é", c: 2}`
            `a:;  b: 1 # one;c: 2;` => a.new => `a:;  b: 1 # one;  new: "é";c: 2;`
            `x: {};a: {} # none;` => a.example\\.com/team => `x: {};a: {example.com/team: "é"} # none;`
            `a: # none;b: 1;` => a.b.c => `a: {b: {c: "é"}} # none;b: 1;`
            `# nothing yet` => a.true => `# nothing yet;a: {"true": "é"};`
            `` => a => `a: "é";`
            `a:;- name: x;- name: y;` => a[1].name => `a:;- name: x;- name: "é";`
            `a:;- x;- two words # why;` => a[1] => `a:;- x;- "é" # why;`
            `a: [x, 'y, z', w]` => a[1] => `a: [x, "é", w]`
            `a: &tag old;b: *tag;` => a => `a: &tag "é";b: *tag;`
            `a: &tag old;b: *tag;` => b => `a: &tag old;b: "é";`
            `a: &base {t: 1};b:;  <<: *base;` => b.t => `a: &base {t: 1};b:;  <<: *base;  t: "é";`
            """)
    void changesOnlyTheValue(String yaml, String key, String expected) {
        assertThat(set(yaml, key, "\"é\"")).isEqualTo(expected);
    }

    @Test
    void keepsLineEnds() {
        assertThat(set("a:\r;  b: 1\r;", "a.c", "true")).isEqualTo("a:\r;  b: 1\r;  c: true\r;");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            image: {tag: x} => image => it is a map or a list
            image: x => image.tag => image is not a map
            a: [x] => a[1] => only an item that a list has
            a: [] => a[0].name => only an item that a list has
            a: &m {t: 1};b: *m => b.t => it comes from an alias
            a: 1 => a..b => a key is written as
            """)
    void refusesWhatItCannotSet(String yaml, String key, String reason) {
        assertThatThrownBy(() -> set(yaml, key, "2"))
                .hasMessageContaining("cannot set " + key + " in values.yaml: " + reason);
    }
}
