package dev.pintle.benchmarks;

/** A group of measurements, which prints its own tables. */
interface Suite {
    /** @throws IllegalStateException if a command fails, or Pintle's result is not Helm's */
    void run(Bench bench);
}
