package dev.pintle.gotemplate.internal.sprig;

import static java.math.BigInteger.ONE;

import dev.pintle.gotemplate.internal.budget.Budget;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.security.spec.RSAKeyGenParameterSpec;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;

/**
 * Makes RSA keys from the JDK's primes. The JDK's own generator takes twice as long, and so longer than Helm: it throws
 * away the two primes in five that are too small, where this one starts each search high enough.
 */
final class RsaKeys {
    private static final BigInteger EXPONENT = RSAKeyGenParameterSpec.F4;

    /** FIPS 186-5, A.1.3: the primes must differ within their first 100 bits. */
    private static final int MOST_SHARED_BITS = 100;

    private RsaKeys() {}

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

    /** With the top two bits set, the product of two has all its bits. */
    private static BigInteger prime(int bits, SecureRandom random) {
        while (true) {
            Budget.checkInterrupt();
            BigInteger prime = new BigInteger(bits, random)
                    .setBit(bits - 1)
                    .setBit(bits - 2)
                    .nextProbablePrime();
            if (prime.bitLength() == bits && prime.subtract(ONE).gcd(EXPONENT).equals(ONE)) {
                return prime;
            }
        }
    }
}
