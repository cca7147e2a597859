package dev.pintle.support.internal.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.StandardConstants;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/** How to talk TLS to a server: whom to trust, and which certificate to show. Thread-safe. */
public final class Tls {
    /** The cipher suites that Go offers. The JDK has more, such as those with no forward secrecy. */
    private static final Pattern GOS_SUITES =
            Pattern.compile("TLS_(AES_\\d+_GCM|CHACHA20|ECDHE_.*(GCM|POLY1305)).*|TLS_ECDHE_.*_AES_\\d+_CBC_SHA");

    private final ServerTrust trust;
    private final String serverName;
    private final @Nullable ClientCertificate certificate;

    /** Made by the first handshake, since that is slow and plain HTTP needs none. */
    private @Nullable SSLContext context;

    /** The server name is the one to ask for and to verify, or empty for the host in the URL. */
    public Tls(ServerTrust trust, String serverName, @Nullable ClientCertificate certificate) {
        if (!serverName.matches("[\\w.:*-]*")) {
            throw new OperationFailure("the TLS server name \"" + serverName + "\" is not a host name");
        }
        this.trust = trust;
        this.serverName = serverName;
        this.certificate = certificate;
    }

    public String serverName() {
        return serverName;
    }

    /** Starts TLS on a connected socket, and checks that the peer has a trusted certificate for the name. */
    public Socket handshake(Socket plain, String name, int port, boolean sendsName) throws IOException {
        SSLSocket socket = (SSLSocket) context().getSocketFactory().createSocket(plain, name, port, true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setCipherSuites(Stream.of(parameters.getCipherSuites())
                .filter(GOS_SUITES.asMatchPredicate())
                .toArray(String[]::new));
        parameters.setApplicationProtocols(new String[] {"http/1.1"});
        // The JDK would send no name that has an underscore or lacks a dot.
        parameters.setServerNames(
                !sendsName || IpAddresses.parse(name).isPresent()
                        ? List.of()
                        : List.of(
                                new SNIServerName(
                                        StandardConstants.SNI_HOST_NAME,
                                        name.replaceFirst("\\.$", "").getBytes(UTF_8)) {}));
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        return socket;
    }

    private synchronized SSLContext context() {
        try {
            if (context == null) {
                SSLContext made = SSLContext.getInstance("TLS");
                made.init(
                        certificate == null ? new KeyManager[0] : new KeyManager[] {new ClientKeys(certificate)},
                        new TrustManager[] {trust},
                        null);
                context = made;
            }
            return context;
        } catch (GeneralSecurityException e) {
            throw new OperationFailure("this Java runtime cannot set up TLS: " + e.getMessage(), e);
        }
    }

    /** Offers one certificate whichever issuers the server asks for, as Helm does. The JDK's own would hold it back. */
    private static final class ClientKeys extends X509ExtendedKeyManager {
        private static final String ALIAS = "client";

        private final ClientCertificate certificate;

        ClientKeys(ClientCertificate certificate) {
            this.certificate = certificate;
        }

        @Override
        public @Nullable String chooseEngineClientAlias(String[] keyTypes, Principal[] issuers, SSLEngine engine) {
            return aliasFor(keyTypes);
        }

        @Override
        public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
            return aliasFor(keyTypes);
        }

        @Override
        public String[] getClientAliases(String keyType, Principal[] issuers) {
            return new String[] {ALIAS};
        }

        @Override
        public X509Certificate[] getCertificateChain(String alias) {
            return certificate.chain().toArray(new X509Certificate[0]);
        }

        @Override
        public PrivateKey getPrivateKey(String alias) {
            return certificate.key();
        }

        @Override
        public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
            return null;
        }

        @Override
        public String[] getServerAliases(String keyType, Principal[] issuers) {
            return new String[0];
        }

        private @Nullable String aliasFor(String[] keyTypes) {
            return Arrays.asList(keyTypes).contains(certificate.key().getAlgorithm()) ? ALIAS : null;
        }
    }
}
