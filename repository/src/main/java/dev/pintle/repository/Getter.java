package dev.pintle.repository;

import dev.pintle.repository.internal.web.RemoteFile;
import dev.pintle.repository.internal.web.ServerAccess;
import java.time.Duration;

/** Fetches URLs of schemes that Pintle does not know itself, such as {@code s3}. It may be called on several threads at once. */
public interface Getter {
    /** Whether it fetches URLs of this scheme. */
    boolean handles(String scheme);

    /** Throws, as a rule a {@link RepositoryException}, if it cannot. */
    byte[] get(Request request);

    /** One file to fetch. Text that is absent is empty. */
    final class Request {
        private final RemoteFile file;
        private final ServerAccess access;
        private final Duration timeout;

        Request(RemoteFile file, Duration timeout) {
            this.file = file;
            this.access = file.access();
            this.timeout = timeout;
        }

        public String url() {
            return file.url();
        }

        public String repositoryUrl() {
            return file.repository().url();
        }

        /** Empty for a file on another host than the repository's, unless the user passes credentials to all. */
        public String username() {
            return access.username();
        }

        public String password() {
            return access.password();
        }

        /** Whether the user allows the login to go to other hosts than the repository's. */
        public boolean passesCredentials() {
            return access.passesCredentials();
        }

        public String certFile() {
            return access.tls().certFile();
        }

        public String keyFile() {
            return access.tls().keyFile();
        }

        public String caFile() {
            return access.tls().caFile();
        }

        public boolean skipsTlsVerify() {
            return access.tls().insecure();
        }

        /** Zero for none. */
        public Duration timeout() {
            return timeout;
        }

        /** Shows no login. */
        @Override
        public String toString() {
            return file.toString();
        }
    }
}
