package dev.pintle.support.internal.tls;

import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import dev.pintle.support.internal.report.OperationFailure;
import java.security.KeyManagementException;
import java.security.SecureRandom;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;

/** A TLS context whose engines ask for, and verify, another name than the host that they connect to. */
final class ServerNameContext extends SSLContextSpi {
    private final SSLContext context;
    private final String name;
    private final List<SNIServerName> indication;

    private ServerNameContext(SSLContext context, String name) {
        this.context = context;
        this.name = name;
        this.indication = indication(name);
    }

    static SSLContext around(SSLContext context, String name) {
        return new SSLContext(new ServerNameContext(context, name), context.getProvider(), context.getProtocol()) {};
    }

    /** TLS has no way to ask for an IP address. */
    private static List<SNIServerName> indication(String name) {
        try {
            return IpAddresses.parse(name).isPresent() ? List.of() : List.of(new SNIHostName(name));
        } catch (IllegalArgumentException e) {
            throw new OperationFailure(
                    "invalid configuration: the TLS server name \"" + name + "\" is not a host name");
        }
    }

    @Override
    protected SSLEngine engineCreateSSLEngine(String host, int port) {
        return new ServerNameEngine(context.createSSLEngine(name, port), indication);
    }

    @Override
    protected SSLEngine engineCreateSSLEngine() {
        return engineCreateSSLEngine(name, -1);
    }

    @Override
    protected SSLParameters engineGetDefaultSSLParameters() {
        return context.getDefaultSSLParameters();
    }

    @Override
    protected SSLParameters engineGetSupportedSSLParameters() {
        return context.getSupportedSSLParameters();
    }

    @Override
    protected SSLSessionContext engineGetClientSessionContext() {
        return context.getClientSessionContext();
    }

    @Override
    protected SSLSessionContext engineGetServerSessionContext() {
        return context.getServerSessionContext();
    }

    @Override
    protected void engineInit(KeyManager[] keys, TrustManager[] trust, SecureRandom random)
            throws KeyManagementException {
        context.init(keys, trust, random);
    }

    @Override
    protected SSLSocketFactory engineGetSocketFactory() {
        throw new UnsupportedOperationException("only engines are renamed");
    }

    @Override
    protected SSLServerSocketFactory engineGetServerSocketFactory() {
        throw new UnsupportedOperationException("only engines are renamed");
    }
}
