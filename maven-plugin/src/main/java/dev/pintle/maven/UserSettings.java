package dev.pintle.maven;

import dev.pintle.maven.Failures.GoalFailure;
import java.util.List;
import java.util.Optional;
import org.apache.maven.settings.Proxy;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.crypto.DefaultSettingsDecryptionRequest;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.apache.maven.settings.crypto.SettingsDecryptionResult;
import org.jspecify.annotations.Nullable;

/** The servers and proxies of settings.xml, with their passwords decrypted. */
record UserSettings(Settings settings, SettingsDecrypter decrypter) {
    /** Maven decrypts in place, and other modules may be reading, so it is given a copy. */
    Optional<Server> server(String id) {
        return Optional.ofNullable(settings.getServer(id)).map(server -> {
            SettingsDecryptionResult result = decrypter.decrypt(new DefaultSettingsDecryptionRequest(server.clone()));
            requireDecrypted(result, server.getPassword(), "server \"" + id + "\"");
            return result.getServer();
        });
    }

    /** Half a login counts as none, so a stored one would be sent in place of the one that the user named. */
    Server requireLogin(String id) {
        Server server = settings.getServer(id);
        if (server == null) {
            throw new GoalFailure("settings.xml has no server \"" + id + "\"");
        } else if (isEmpty(server.getUsername()) || isEmpty(server.getPassword())) {
            throw new GoalFailure("the server \"" + id + "\" in settings.xml needs a <username> and a <password>");
        }
        return server(id).orElseThrow();
    }

    private static boolean isEmpty(@Nullable String text) {
        return text == null || text.isEmpty();
    }

    /** The active ones, in order. */
    List<Proxy> proxies() {
        return settings.getProxies().stream()
                .filter(Proxy::isActive)
                .map(this::decrypted)
                .toList();
    }

    private Proxy decrypted(Proxy proxy) {
        SettingsDecryptionResult result = decrypter.decrypt(new DefaultSettingsDecryptionRequest(proxy.clone()));
        requireDecrypted(result, proxy.getPassword(), "proxy \"" + proxy.getId() + "\"");
        return result.getProxy();
    }

    /** Maven also reports a plain password that has braces somewhere in it, and then uses it as it is. */
    private static void requireDecrypted(SettingsDecryptionResult result, @Nullable String password, String owner) {
        if (!result.getProblems().isEmpty() && password != null && password.startsWith("{") && password.endsWith("}")) {
            throw new GoalFailure("cannot decrypt the password of the " + owner
                    + " in settings.xml: check the master password in settings-security.xml");
        }
    }
}
