package dev.pintle.gotemplate.internal.sprig;

import static java.math.BigInteger.ONE;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.function.Host;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.security.spec.RSAKeyGenParameterSpec;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;

/**
 * Makes RSA keys from numbers that pass the JDK's test for primes. The JDK's own generator takes twice as long, and so longer than Helm: it throws
 * away the two primes in five that are too small, where this one starts each search high enough.
 */
final class RsaKeys {
    private static final BigInteger EXPONENT = RSAKeyGenParameterSpec.F4;

    /** FIPS 186-5, A.1.3: the primes must differ within their first 100 bits. */
    private static final int MOST_SHARED_BITS = 100;

    /** What the JDK's own search uses. */
    private static final int CERTAINTY = 100;

    /** This many numbers nearly always hold a prime of 2,048 bits. */
    private static final int WINDOW = 8192;

    private static final int[] SMALL_PRIMES = primesBelow(1 << 17);

    private RsaKeys() {}

    static RSAPrivateCrtKeyParameters generate(int bits, Host host) {
        return host.costly("rsa " + bits, RSAPrivateCrtKeyParameters.class, () -> generate(bits, host.random()));
    }

    static RSAPrivateCrtKeyParameters generate(int bits, SecureRandom random) {
        int half = bits / 2;
        while (true) {
            BigInteger p = prime(half, random);
            BigInteger q = prime(half, random);
            BigInteger belowP = p.subtract(ONE);
            BigInteger belowQ = q.subtract(ONE);
            BigInteger d = EXPONENT.modInverse(belowP.multiply(belowQ).divide(belowP.gcd(belowQ)));
            if (p.subtract(q).abs().bitLength() > half - MOST_SHARED_BITS && d.bitLength() > half) {
                return new RSAPrivateCrtKeyParameters(
                        p.multiply(q), EXPONENT, d, p, q, d.mod(belowP), d.mod(belowQ), q.modInverse(p));
            }
        }
    }

    /** Tests candidates on all processors, since a command's JVM has no fast arithmetic for numbers this long. */
    private static BigInteger prime(int bits, SecureRandom random) {
        Thread caller = Thread.currentThread();
        CompletableFuture<BigInteger> found = new CompletableFuture<>();
        while (!found.isDone()) {
            Budget.checkInterrupt();
            candidates(bits, random).parallelStream().forEach(candidate -> {
                if (!found.isDone() && !caller.isInterrupted() && candidate.isProbablePrime(CERTAINTY)) {
                    found.complete(candidate);
                }
            });
        }
        return found.join();
    }

    /** Numbers after a random one that have no small factor. With the top two bits set, a product of two has all its bits. */
    private static List<BigInteger> candidates(int bits, SecureRandom random) {
        BigInteger start = new BigInteger(bits, random).setBit(bits - 1).setBit(bits - 2);
        BitSet composite = new BitSet(WINDOW);
        for (int factor : SMALL_PRIMES) {
            int remainder = start.remainder(BigInteger.valueOf(factor)).intValue();
            for (int offset = (factor - remainder) % factor; offset < WINDOW; offset += factor) {
                composite.set(offset);
            }
        }
        return IntStream.range(0, WINDOW)
                .filter(offset -> !composite.get(offset))
                .mapToObj(offset -> start.add(BigInteger.valueOf(offset)))
                .filter(each ->
                        each.bitLength() == bits && !each.remainder(EXPONENT).equals(ONE))
                .toList();
    }

    private static int[] primesBelow(int limit) {
        BitSet primes = new BitSet();
        primes.set(2, limit);
        for (int prime = 2; prime * prime < limit; prime = primes.nextSetBit(prime + 1)) {
            for (int multiple = prime * prime; multiple < limit; multiple += prime) {
                primes.clear(multiple);
            }
        }
        return primes.stream().toArray();
    }
}
