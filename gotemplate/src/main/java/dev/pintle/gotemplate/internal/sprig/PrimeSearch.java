package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.budget.Budget;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.bouncycastle.math.Primes;

/** Finds two random primes, on several processors. Each follows a random number of its own, so they are unrelated. */
final class PrimeSearch {
    /** This many odd numbers nearly always hold a prime of 2,048 bits. */
    private static final int WINDOW = 4096;

    /** A prime takes a few dozen tests, so more threads would mostly sieve. */
    private static final int MOST_THREADS = 8;

    /** The primes below this are sieved out as factors. */
    private static final int SIEVE_LIMIT = 1 << 16;

    private static final int[] SMALL_PRIMES = oddPrimesBelow(SIEVE_LIMIT);

    /** HotSpot says this of itself when it runs without its optimising compiler. */
    private static final boolean HAS_SLOW_BIG_INTEGERS =
            System.getProperty("java.vm.info", "").contains("emulated-client");

    private final int bits;
    private final SecureRandom random;
    private final Thread caller = Thread.currentThread();
    private final List<BigInteger> found = new CopyOnWriteArrayList<>();

    private PrimeSearch(int bits, SecureRandom random) {
        this.bits = bits;
        this.random = random;
    }

    /** Both have their top two bits set, so their product has twice the bits. */
    static List<BigInteger> twoPrimes(int bits, SecureRandom random) {
        while (true) {
            List<BigInteger> likely = new PrimeSearch(bits, random).twoLikelyPrimes();
            if (passMillerRabin(likely, random)) {
                return likely;
            }
        }
    }

    /** Each round has a random base. They are as many as Go's crypto/rsa takes for primes of 1,024 and of 2,048 bits. */
    static boolean passMillerRabin(List<BigInteger> numbers, SecureRandom random) {
        int rounds = numbers.get(0).bitLength() >= 2048 ? 4 : 5;
        return IntStream.range(0, rounds * numbers.size())
                .parallel()
                .allMatch(round -> Primes.isMRProbablePrime(numbers.get(round / rounds), random, 1));
    }

    private List<BigInteger> twoLikelyPrimes() {
        int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);
        while (found.size() < 2) {
            Budget.checkInterrupt();
            IntStream.range(0, threads).parallel().forEach(thread -> run());
        }
        return List.of(found.get(0), found.get(1));
    }

    private boolean isOver() {
        return found.size() >= 2 || caller.isInterrupted();
    }

    private void run() {
        while (!isOver()) {
            searchFrom(new BigInteger(bits, random)
                    .setBit(bits - 1)
                    .setBit(bits - 2)
                    .setBit(0));
        }
    }

    private void searchFrom(BigInteger start) {
        boolean[] hasSmallFactor = sieve(start);
        for (int step = 0; step < WINDOW && !isOver(); step++) {
            if (!hasSmallFactor[step]) {
                BigInteger candidate = start.add(BigInteger.valueOf(2L * step));
                if (candidate.bitLength() == bits && isLikelyPrime(candidate)) {
                    found.add(candidate);
                    return;
                }
            }
        }
    }

    private static boolean isLikelyPrime(BigInteger odd) {
        return HAS_SLOW_BIG_INTEGERS
                ? FermatCheck.passes(odd)
                : BigInteger.TWO.modPow(odd.subtract(BigInteger.ONE), odd).equals(BigInteger.ONE);
    }

    /** For each odd number from the odd start on, whether one of the small primes divides it. */
    static boolean[] sieve(BigInteger start) {
        int[] words = new int[start.bitLength() / Integer.SIZE + 1];
        for (int i = 0; i < words.length; i++) {
            words[i] = start.shiftRight(i * Integer.SIZE).intValue();
        }
        boolean[] hasSmallFactor = new boolean[WINDOW];
        for (int factor : SMALL_PRIMES) {
            markMultiples(factor, words, hasSmallFactor);
        }
        return hasSmallFactor;
    }

    private static void markMultiples(int factor, int[] start, boolean[] marks) {
        long remainder = 0;
        for (int i = start.length - 1; i >= 0; i--) {
            remainder = ((remainder << Integer.SIZE) | Integer.toUnsignedLong(start[i])) % factor;
        }
        int distance = (factor - (int) remainder) % factor;
        // An odd distance leads to an even multiple.
        for (int step = (distance % 2 == 0 ? distance : distance + factor) / 2; step < marks.length; step += factor) {
            marks[step] = true;
        }
    }

    private static int[] oddPrimesBelow(int limit) {
        boolean[] isComposite = new boolean[limit];
        int[] primes = new int[limit / 2];
        int count = 0;
        for (int number = 3; number < limit; number += 2) {
            if (!isComposite[number]) {
                primes[count++] = number;
                for (long multiple = (long) number * number; multiple < limit; multiple += 2L * number) {
                    isComposite[(int) multiple] = true;
                }
            }
        }
        return Arrays.copyOf(primes, count);
    }
}
