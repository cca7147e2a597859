package dev.pintle.repository.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlsTest {
    @ParameterizedTest
    @CsvSource({
        "http://h,         a.tgz,            http://h/a.tgz",
        "http://h/r,       sub/a b+é.tgz,    http://h/r/sub/a%20b+%C3%A9.tgz",
        "http://h/r/?s=1,  ../a.tgz?own=2,   http://h/a.tgz?s=1",
        "http://h/r%2Fx,   /a%20100%.tgz,    http://h/a%20100%25.tgz",
        "http://[::1]/r,   x[1]/a.tgz,       http://[::1]/r/x%5B1%5D/a.tgz",
        "http://h/r?s=1,   https://o/a.tgz,  https://o/a.tgz"
    })
    void aNameIsBelowItsRepository(String repository, String name, String expected) {
        assertThat(Urls.inRepository(repository, name)).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "https://h/a,     https://H:443/b,  true",
        "http://h,        https://h,        true",
        "https://h,       http://h,         false",
        "https://h,       https://h:8443,   false",
        "http://h:8080,   https://h,        false",
        "https://h,       https://sub.h,    false"
    })
    void anOriginIsItsSchemeHostAndPort(URI meant, URI actual, boolean isSame) {
        assertThat(Urls.isSameOrigin(meant, actual)).isEqualTo(isSame);
    }

    @ParameterizedTest
    @CsvSource({
        "http://u:s3/cret@h/a?sig=1, http://***@h/a?***",
        "oci://h:5000/a@sha256:1, oci://h:5000/a@sha256:1",
        "http://token@h, http://***@h"
    })
    void whatMayBeSecretIsNotShown(String url, String shown) {
        assertThat(Urls.shown(url)).isEqualTo(shown);
    }

    @Property(seed = "1", tries = 300)
    void aFileNameSurvivesItsUrl(@ForAll String name) {
        Assume.that(!name.contains("/"));
        assertThat(Urls.inRepository("http://h/r", Urls.join("", "x/x" + name)).getPath())
                .isEqualTo("/r/x/x" + name);
    }
}
