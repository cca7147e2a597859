package dev.pintle.repository;

/** A push that would replace a version which is signed. {@link Repositories#pushReplacingSigned} does that. */
public final class SignedVersionException extends RepositoryException {
    SignedVersionException(String message, Throwable cause) {
        super(message, cause);
    }
}
