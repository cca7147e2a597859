package dev.pintle.benchmarks;

/** A group of measurements, which prints its own tables. */
interface Suite {
    /** Throws an {@link IllegalStateException} if a command fails, or Pintle's result is not Helm's. */
    void run(Bench bench);
}
