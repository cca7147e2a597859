package dev.pintle.gotemplate.internal.sprig;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrimeSearchTest {
    @Test
    void findsTwoUnrelatedPrimesWithTheirTopBitsSet() {
        List<BigInteger> primes = PrimeSearch.twoPrimes(1024, new SecureRandom());

        assertThat(primes).hasSize(2).allSatisfy(prime -> {
            assertThat(prime.shiftRight(1022)).isEqualTo(3);
            assertThat(prime.isProbablePrime(100)).isTrue();
        });
        assertThat(primes.get(0).subtract(primes.get(1)).bitLength()).isGreaterThan(924);
    }

    @Test
    void aCompositeThatPassesTheFermatCheckIsRefused() {
        BigInteger prime = ONE.shiftLeft(1279).subtract(ONE);
        BigInteger composite = ONE.shiftLeft(1277).subtract(ONE);

        assertThat(FermatCheck.passes(composite)).isTrue();
        assertThat(PrimeSearch.passMillerRabin(List.of(prime, prime), new SecureRandom()))
                .isTrue();
        assertThat(PrimeSearch.passMillerRabin(List.of(prime, composite), new SecureRandom()))
                .isFalse();
        assertThat(PrimeSearch.passMillerRabin(List.of(composite, prime), new SecureRandom()))
                .isFalse();
    }

    @Test
    void theSieveMarksJustTheNumbersWithASmallFactor() {
        BigInteger start = new BigInteger(96, new Random(1)).setBit(95).setBit(0);
        BigInteger smallPrimes = IntStream.range(3, 1 << 16)
                .filter(number ->
                        IntStream.rangeClosed(2, (int) Math.sqrt(number)).allMatch(by -> number % by != 0))
                .mapToObj(BigInteger::valueOf)
                .reduce(ONE, BigInteger::multiply);

        boolean[] marks = PrimeSearch.sieve(start);

        for (int step = 0; step < marks.length; step++) {
            BigInteger number = start.add(BigInteger.valueOf(2L * step));
            assertThat(marks[step])
                    .as("%s", number)
                    .isEqualTo(!smallPrimes.gcd(number).equals(ONE));
        }
    }

    @Test
    void theFermatCheckAgreesWithTheJdkAtEveryLength() {
        Random random = new Random(2);
        for (int bits = 3; bits < 350; bits++) {
            for (BigInteger odd : List.of(
                    BigInteger.probablePrime(bits, random),
                    new BigInteger(bits, random).setBit(bits - 1).setBit(0),
                    ONE.shiftLeft(bits).subtract(ONE))) {
                assertThat(FermatCheck.passes(odd))
                        .as("%s", odd)
                        .isEqualTo(TWO.modPow(odd.subtract(ONE), odd).equals(ONE));
            }
        }
    }

    /** These are primes whose digits are as large as digits get, so their columns come nearest to overflowing. */
    @ParameterizedTest
    @CsvSource({"1024, 105", "2048, 1557", "2281, 1"})
    void theFermatCheckPassesLongPrimes(int bits, int below) {
        BigInteger prime = ONE.shiftLeft(bits).subtract(BigInteger.valueOf(below));

        assertThat(FermatCheck.passes(prime)).isTrue();
        assertThat(FermatCheck.passes(prime.subtract(TWO))).isFalse();
    }

    @Test
    void theFermatCheckRefusesANumberThatWouldOverflow() {
        assertThatIllegalArgumentException().isThrownBy(() -> FermatCheck.passes(ONE.setBit(FermatCheck.MOST_BITS)));
    }
}
