package dev.pintle.gotemplate.internal.sprig;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * Checks that 2^(n-1) = 1 modulo n, which holds for every odd prime and for hardly any other number. It only spares the
 * real test for primes its work, and accepts no key by itself.
 *
 * <p>{@link BigInteger#modPow} is fast only under the JVM's optimising compiler, which the command line does without. There,
 * this is three times as fast. Its digits are so short that a column of products adds up with no carries.
 */
final class FermatCheck {
    private static final int DIGIT_BITS = 28;
    private static final long DIGIT_MASK = (1L << DIGIT_BITS) - 1;

    /** How many digits multiply a number in one pass over it. */
    private static final int ROWS = 4;

    /** With this much room, a doubled square stays below twice the modulus, and never needs a subtraction. */
    private static final int SPARE_BITS = 3;

    /** A column adds up to three products for each digit, and must fit in 64 bits. */
    static final int MOST_BITS = 84 * DIGIT_BITS - SPARE_BITS;

    private final int length;
    private final long[] modulus;

    /** The digit whose product with the modulus ends in a digit of all ones. */
    private final long inverse;

    /** The power of two so far, in Montgomery's form. */
    private final long[] power;

    private final long[] columns;

    private FermatCheck(int length, BigInteger odd, BigInteger start) {
        this.length = length;
        // Three zeros follow the digits, for addRows to run out on.
        this.modulus = digitsOf(odd, Math.max(length, odd.bitLength() / DIGIT_BITS + ROWS));
        this.inverse = BigInteger.valueOf(-modulus[0])
                .modInverse(ONE.shiftLeft(DIGIT_BITS))
                .longValue();
        this.power = digitsOf(start, modulus.length);
        this.columns = new long[2 * length];
    }

    static boolean passes(BigInteger odd) {
        if (odd.bitLength() > MOST_BITS) {
            throw new IllegalArgumentException("the number has more than " + MOST_BITS + " bits");
        }
        int length = ((odd.bitLength() + SPARE_BITS - 1) / (ROWS * DIGIT_BITS) + 1) * ROWS;
        BigInteger one = ONE.shiftLeft(length * DIGIT_BITS).mod(odd);
        FermatCheck check = new FermatCheck(length, odd, one);
        for (int bit = odd.bitLength() - 1; bit >= 0; bit--) {
            check.square(bit > 0 && odd.testBit(bit) ? 1 : 0);
            check.reduce();
        }
        return check.hasReached(one) || check.hasReached(one.add(odd));
    }

    /** The lowest comes first. */
    private static long[] digitsOf(BigInteger number, int length) {
        long[] digits = new long[length];
        for (int i = 0; i < length; i++) {
            digits[i] = number.shiftRight(i * DIGIT_BITS).longValue() & DIGIT_MASK;
        }
        return digits;
    }

    private boolean hasReached(BigInteger number) {
        return Arrays.equals(power, digitsOf(number, power.length));
    }

    /** Sets the columns to the square of the power, shifted left by 0 or 1 bits. */
    private void square(int shift) {
        long[] a = power;
        long[] sums = columns;
        for (int i = 0; i < length; i++) {
            sums[2 * i] = (a[i] * a[i]) << shift;
            sums[2 * i + 1] = 0;
        }
        // Each product of two different digits counts twice.
        for (int i = 0; i < length; i += ROWS) {
            long a0 = a[i] << (shift + 1);
            long a1 = a[i + 1] << (shift + 1);
            long a2 = a[i + 2] << (shift + 1);
            long a3 = a[i + 3] << (shift + 1);
            sums[2 * i + 1] += a0 * a[i + 1];
            sums[2 * i + 2] += a0 * a[i + 2];
            sums[2 * i + 3] += a0 * a[i + 3] + a1 * a[i + 2];
            sums[2 * i + 4] += a1 * a[i + 3];
            sums[2 * i + 5] += a2 * a[i + 3];
            addRows(sums, i, a, i + ROWS, a0, a1, a2, a3, 0, 0, 0);
        }
    }

    /** Adds the multiple of the modulus that clears the lower half of the columns. The upper half is the new power. */
    private void reduce() {
        long[] m = modulus;
        long[] sums = columns;
        long carry = 0;
        for (int i = 0; i < length; i += ROWS) {
            carry += sums[i];
            long q0 = (carry * inverse) & DIGIT_MASK;
            carry = ((carry + q0 * m[0]) >>> DIGIT_BITS) + sums[i + 1] + q0 * m[1];
            long q1 = (carry * inverse) & DIGIT_MASK;
            carry = ((carry + q1 * m[0]) >>> DIGIT_BITS) + sums[i + 2] + q0 * m[2] + q1 * m[1];
            long q2 = (carry * inverse) & DIGIT_MASK;
            carry = ((carry + q2 * m[0]) >>> DIGIT_BITS) + sums[i + 3] + q0 * m[3] + q1 * m[2] + q2 * m[1];
            long q3 = (carry * inverse) & DIGIT_MASK;
            carry = (carry + q3 * m[0]) >>> DIGIT_BITS;
            addRows(sums, i, m, ROWS, q0, q1, q2, q3, m[3], m[2], m[1]);
        }
        for (int i = 0; i < length; i++) {
            carry += sums[length + i];
            power[i] = carry & DIGIT_MASK;
            carry >>>= DIGIT_BITS;
        }
    }

    /**
     * Adds the product of the digits a0 to a3 and those of b from an index on, to the sums from an offset on. The digits b1
     * to b3 are taken to come before that index, the nearest first. All are parameters so that they stay in registers.
     */
    private static void addRows(
            long[] sums,
            int offset,
            long[] b,
            int from,
            long a0,
            long a1,
            long a2,
            long a3,
            long b1,
            long b2,
            long b3) {
        // In this order, the fewest values are needed at once.
        for (int j = from, column = offset + from, end = b.length; j < end; j++, column++) {
            long sum = sums[column] + a3 * b3 + a2 * b2 + a1 * b1;
            b3 = b2;
            b2 = b1;
            b1 = b[j];
            sums[column] = sum + a0 * b1;
        }
    }
}
