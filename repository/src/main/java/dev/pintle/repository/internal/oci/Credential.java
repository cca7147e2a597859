package dev.pintle.repository.internal.oci;

import dev.pintle.support.internal.http.Header;
import java.util.Optional;

/**
 * What proves who the user is to one registry. What is absent is empty.
 *
 * @param identityToken is traded for an access token
 * @param accessToken is sent as it is
 */
public record Credential(String username, String password, String identityToken, String accessToken) {
    public static final Credential NONE = ofLogin("", "");

    public static Credential ofLogin(String username, String password) {
        return new Credential(username, password, "", "");
    }

    Optional<Header> basic() {
        return username.isEmpty() && password.isEmpty()
                ? Optional.empty()
                : Optional.of(Header.basic("Authorization", username, password));
    }

    @Override
    public String toString() {
        return "Credential";
    }
}
