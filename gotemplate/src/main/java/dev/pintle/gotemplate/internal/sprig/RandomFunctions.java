package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.INT;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.IntPredicate;

/** Random text and numbers, all from a secure source. */
final class RandomFunctions {
    private static final int BLOCK = 4096;

    private RandomFunctions() {}

    static void register(FunctionTable table) {
        table.using(Host::random, "randAlpha", INT, (random, count) -> text(random, count, Runes::isAsciiLetter));
        table.using(Host::random, "randNumeric", INT, (random, count) -> text(random, count, Runes::isAsciiDigit));
        table.using(
                Host::random, "randAlphaNum", INT, (random, count) -> text(random, count, Character::isLetterOrDigit));
        table.using(Host::random, "randAscii", INT, (random, count) -> text(random, count, c -> true));
        table.using(
                Host::random,
                "randBytes",
                INT,
                (random, count) -> Base64.getEncoder().encodeToString(bytes(random, count)));
        table.using(Host::random, "randInt", INT, INT, RandomFunctions::between);
        table.using(Host::random, "shuffle", STRING, RandomFunctions::shuffle);
        table.using(Host::random, "uuidv4", RandomFunctions::uuid);
    }

    static byte[] bytes(SecureRandom random, long count) {
        if (count < 0) {
            throw new GoError("the number of bytes must not be negative");
        }
        Budget.checkBytes((double) count);
        byte[] bytes = new byte[(int) count];
        byte[] block = new byte[(int) Math.min(count, BLOCK)];
        for (int start = 0; start < count; start += block.length) {
            Budget.checkpoint();
            random.nextBytes(block);
            System.arraycopy(block, 0, bytes, start, Math.min(block.length, bytes.length - start));
        }
        return bytes;
    }

    private static String text(SecureRandom random, long count, IntPredicate wanted) {
        Budget.checkBytes((double) count);
        StringBuilder out = new StringBuilder();
        while (out.length() < count) {
            for (byte b : bytes(random, Math.min(count - out.length(), BLOCK))) {
                int candidate = b & 0x7F;
                if (candidate >= ' ' && candidate <= '~' && wanted.test(candidate)) {
                    out.append((char) candidate);
                }
            }
        }
        return out.toString();
    }

    private static Int between(SecureRandom random, long lowest, long bound) {
        if (bound - lowest <= 0) {
            throw new GoError("invalid argument to Intn: the maximum must be above the minimum");
        }
        return Int.of(lowest + random.nextLong(bound - lowest));
    }

    private static String shuffle(SecureRandom random, String text) {
        List<String> runes = GoString.split(GoString.toValid(text), "");
        for (int i = runes.size() - 1; i > 0; i--) {
            Budget.checkpoint();
            Collections.swap(runes, i, random.nextInt(i + 1));
        }
        return String.join("", runes);
    }

    private static String uuid(SecureRandom random) {
        return new UUID((random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE)
                .toString();
    }
}
