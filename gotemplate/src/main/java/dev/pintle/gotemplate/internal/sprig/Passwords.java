package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.List;
import java.util.Map;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.util.Pack;

/** Password hashes, and passwords derived by the Master Password algorithm. */
final class Passwords {
    private static final int BCRYPT_COST = 10;
    private static final int BCRYPT_MAX_BYTES = 72;
    private static final int SCRYPT_BYTES = 32 << 20;

    private static final String SCOPE = "com.lyndir.masterpassword";
    private static final Map<String, String> PATTERNS = Map.of(
            "maximum", "anoxxxxxxxxxxxxxxxxx axxxxxxxxxxxxxxxxxno",
            "long",
                    "CvcvnoCvcvCvcv CvcvCvcvnoCvcv CvcvCvcvCvcvno CvccnoCvcvCvcv CvccCvcvnoCvcv CvccCvcvCvcvno"
                            + " CvcvnoCvccCvcv CvcvCvccnoCvcv CvcvCvccCvcvno CvcvnoCvcvCvcc CvcvCvcvnoCvcc CvcvCvcvCvccno"
                            + " CvccnoCvccCvcv CvccCvccnoCvcv CvccCvccCvcvno CvcvnoCvccCvcc CvcvCvccnoCvcc CvcvCvccCvccno"
                            + " CvccnoCvcvCvcc CvccCvcvnoCvcc CvccCvcvCvccno",
            "medium", "CvcnoCvc CvcCvcno",
            "short", "Cvcn",
            "basic", "aaanaaan aannaaan aaannaaa",
            "pin", "nnnn");
    private static final String LETTERS = "AEIOUaeiouBCDFGHJKLMNPQRSTVWXYZbcdfghjklmnpqrstvwxyz";

    private Passwords() {}

    static String bcrypt(Host host, String password) {
        if (password.length() > BCRYPT_MAX_BYTES) {
            return "failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes";
        }
        return host.costly(
                "bcrypt " + password,
                String.class,
                () -> OpenBSDBCrypt.generate(
                        "2a", GoString.bytes(password), RandomFunctions.bytes(host.random(), 16), BCRYPT_COST));
    }

    static String htpasswd(Host host, String user, String password) {
        return user.contains(":") ? "invalid username: " + user : user + ":" + bcrypt(host, password);
    }

    static String derive(long counter, String kind, String password, String user, String site) {
        String choices = PATTERNS.get(kind);
        if (choices == null) {
            return "cannot find password template " + kind;
        }
        Memory.need(SCRYPT_BYTES);
        HMac mac = new HMac(new SHA256Digest());
        mac.init(new KeyParameter(
                SCrypt.generate(GoString.bytes(password), GoString.bytes(scoped(user)), 32768, 8, 2, 64)));
        byte[] message = GoString.bytes(scoped(site) + bigEndian(counter));
        mac.update(message, 0, message.length);
        byte[] seed = new byte[mac.getMacSize()];
        mac.doFinal(seed, 0);

        List<String> patterns = GoString.split(choices, " ");
        String pattern = patterns.get((seed[0] & 0xFF) % patterns.size());
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            String alphabet = alphabet(pattern.charAt(i));
            out.append(alphabet.charAt((seed[i + 1] & 0xFF) % alphabet.length()));
        }
        return out.toString();
    }

    private static String scoped(String name) {
        return SCOPE + bigEndian(name.length()) + name;
    }

    private static String bigEndian(long value) {
        return GoString.of(Pack.intToBigEndian((int) value));
    }

    private static String alphabet(char symbol) {
        return switch (symbol) {
            case 'C' -> "BCDFGHJKLMNPQRSTVWXYZ";
            case 'c' -> "bcdfghjklmnpqrstvwxyz";
            case 'v' -> "aeiou";
            case 'a' -> LETTERS;
            case 'n' -> "0123456789";
            case 'o' -> "@&%?,=[]_:-+*$#!'^~;()/.";
            default -> LETTERS + "0123456789!@#$%^&*()";
        };
    }
}
