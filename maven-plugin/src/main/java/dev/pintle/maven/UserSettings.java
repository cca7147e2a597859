package dev.pintle.maven;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.builds.BuildException;
import dev.pintle.builds.Login;
import dev.pintle.builds.ProxyServer;
import dev.pintle.builds.Registries;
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
record UserSettings(Settings settings, SettingsDecrypter decrypter) implements Registries.Logins {
    @Override
    public Optional<Login> ofHost(String host) {
        return Optional.ofNullable(settings.getServer(host))
                .map(this::decrypted)
                .map(server -> new Login(
                        requireNonNullElse(server.getUsername(), ""), requireNonNullElse(server.getPassword(), "")));
    }

    /** Half a login counts as none, so a stored one would be sent in place of the one that the user named. */
    @Override
    public Login named(String id) {
        Server server = require(id);
        if (isEmpty(server.getUsername()) || isEmpty(server.getPassword())) {
            throw new BuildException("the server \"" + id + "\" in settings.xml needs a <username> and a <password>");
        }
        return new Login(server.getUsername(), decrypted(server).getPassword());
    }

    /** That of a signing key. Empty if no server is named. */
    Optional<String> passphrase(@Nullable String id) {
        return Optional.ofNullable(id).map(this::require).map(server -> {
            if (isEmpty(server.getPassphrase())) {
                throw new BuildException("the server \"" + id + "\" in settings.xml needs a <passphrase>");
            }
            return decrypted(server).getPassphrase();
        });
    }

    private Server require(String id) {
        return Optional.ofNullable(settings.getServer(id))
                .orElseThrow(() -> new BuildException("settings.xml has no server \"" + id + "\""));
    }

    private static boolean isEmpty(@Nullable String text) {
        return text == null || text.isEmpty();
    }

    /** The active ones, in order. */
    List<ProxyServer> proxies() {
        return settings.getProxies().stream()
                .filter(Proxy::isActive)
                .map(this::decrypted)
                .map(proxy -> new ProxyServer(
                        proxy.getProtocol(),
                        proxy.getHost(),
                        proxy.getPort(),
                        proxy.getUsername(),
                        proxy.getPassword(),
                        proxy.getNonProxyHosts()))
                .toList();
    }

    /** Maven decrypts in place, and other modules may be reading, so it is given a copy. */
    private Server decrypted(Server server) {
        SettingsDecryptionResult result = decrypter.decrypt(new DefaultSettingsDecryptionRequest(server.clone()));
        requireDecrypted(result, server.getPassword(), "password of the server \"" + server.getId() + "\"");
        requireDecrypted(result, server.getPassphrase(), "passphrase of the server \"" + server.getId() + "\"");
        return result.getServer();
    }

    private Proxy decrypted(Proxy proxy) {
        SettingsDecryptionResult result = decrypter.decrypt(new DefaultSettingsDecryptionRequest(proxy.clone()));
        requireDecrypted(result, proxy.getPassword(), "password of the proxy \"" + proxy.getId() + "\"");
        return result.getProxy();
    }

    /** Maven also reports a plain password that has braces somewhere in it, and then uses it as it is. */
    private static void requireDecrypted(SettingsDecryptionResult result, @Nullable String secret, String what) {
        if (!result.getProblems().isEmpty() && secret != null && secret.startsWith("{") && secret.endsWith("}")) {
            throw new BuildException("cannot decrypt the " + what
                    + " in settings.xml: check the master password in settings-security.xml");
        }
    }
}
