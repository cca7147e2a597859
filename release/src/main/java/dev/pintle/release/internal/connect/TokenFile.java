package dev.pintle.release.internal.connect;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.release.internal.connect.CredentialSource.Credential;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.ClientCertificate;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A token that is read again for each request, since the kubelet and others replace it before it expires. */
final class TokenFile implements CredentialSource {
    private final Path file;
    private final @Nullable ClientCertificate certificate;
    private volatile Header lastGood;

    /** The fallback serves while the file cannot be read. If it is empty, the file must be readable now. */
    TokenFile(Path file, String fallback, @Nullable ClientCertificate certificate) {
        this.file = file;
        this.certificate = certificate;
        this.lastGood = fallback.isEmpty() ? read(file) : Header.bearer(fallback);
    }

    @Override
    public Credential current() {
        try {
            lastGood = read(file);
        } catch (OperationFailure beingReplaced) {
            // The last token is still valid while the next is being written.
        }
        return new Credential(lastGood, certificate);
    }

    private static Header read(Path file) {
        String token = GoString.trimSpace(LocalFiles.read(file));
        if (token.isEmpty()) {
            throw new OperationFailure("read empty token from file \"" + file + "\"");
        }
        return Header.bearer(token);
    }
}
