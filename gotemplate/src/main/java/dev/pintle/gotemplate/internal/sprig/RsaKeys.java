package dev.pintle.gotemplate.internal.sprig;

import static java.math.BigInteger.ONE;

import dev.pintle.gotemplate.internal.function.Host;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.security.spec.RSAKeyGenParameterSpec;
import java.util.List;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;

/**
 * Makes RSA keys. The JDK's own generator takes several times as long as Helm: it uses one processor, and throws away the two
 * primes in five that are too small.
 */
final class RsaKeys {
    private static final BigInteger EXPONENT = RSAKeyGenParameterSpec.F4;

    /** FIPS 186-5, A.1.3: the primes must differ within their first 100 bits. */
    private static final int MOST_SHARED_BITS = 100;

    private RsaKeys() {}

    static RSAPrivateCrtKeyParameters generate(int bits, Host host) {
        return host.costly("rsa " + bits, RSAPrivateCrtKeyParameters.class, () -> generate(bits, host.random()));
    }

    static RSAPrivateCrtKeyParameters generate(int bits, SecureRandom random) {
        int half = bits / 2;
        while (true) {
            List<BigInteger> primes = PrimeSearch.twoPrimes(half, random);
            BigInteger p = primes.get(0);
            BigInteger q = primes.get(1);
            BigInteger belowP = p.subtract(ONE);
            BigInteger belowQ = q.subtract(ONE);
            BigInteger order = belowP.multiply(belowQ).divide(belowP.gcd(belowQ));
            if (order.mod(EXPONENT).signum() == 0 || p.subtract(q).abs().bitLength() <= half - MOST_SHARED_BITS) {
                continue;
            }
            BigInteger d = EXPONENT.modInverse(order);
            if (d.bitLength() > half) {
                // Bouncy Castle would otherwise test that the product of the two is not a prime.
                boolean isKnownToBeSound = true;
                return new RSAPrivateCrtKeyParameters(
                        p.multiply(q),
                        EXPONENT,
                        d,
                        p,
                        q,
                        d.mod(belowP),
                        d.mod(belowQ),
                        q.modInverse(p),
                        isKnownToBeSound);
            }
        }
    }
}
