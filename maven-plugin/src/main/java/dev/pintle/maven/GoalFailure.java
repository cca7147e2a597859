package dev.pintle.maven;

/** A fault that the plugin finds itself, in words for the user. */
final class GoalFailure extends RuntimeException {
    GoalFailure(String message) {
        super(message);
    }
}
