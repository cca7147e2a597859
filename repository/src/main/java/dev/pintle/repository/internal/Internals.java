package dev.pintle.repository.internal;

/** Gives Pintle's other modules the implementation behind a public type, which has no public method for it. */
public final class Internals {
    private Internals() {}

    public static <T> T of(Facade<T> facade) {
        return facade.implementation;
    }

    /** A public type whose implementation another module needs. It adds no member to that type's API. */
    public abstract static class Facade<T> {
        private final T implementation;

        protected Facade(T implementation) {
            this.implementation = implementation;
        }
    }
}
