package dev.pintle.builds;

/** The credentials for a registry or a repository. */
public record Login(String user, String password) {
    /** Shows no password. */
    @Override
    public String toString() {
        return "Login[" + user + "]";
    }
}
