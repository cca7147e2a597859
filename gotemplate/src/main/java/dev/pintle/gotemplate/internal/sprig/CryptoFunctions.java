package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.INT;
import static dev.pintle.gotemplate.internal.function.Param.STRING;

import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.function.Param;
import dev.pintle.gotemplate.internal.sprig.CertificatePair.CertificateRequest;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;

/**
 * Declares the functions for passwords, keys and certificates. The bodies are lambdas, not method references, so that
 * Bouncy Castle loads only when a template calls one.
 */
final class CryptoFunctions {
    private static final Param<Slice> LIST = Param.of(GoType.LIST, Slice.class);
    private static final Param<Long> COUNTER = Param.integer(GoType.UINT32);
    private static final Param<CertificatePair> PAIR = Param.of(CertificatePair.TYPE, CertificatePair.class);

    private CryptoFunctions() {}

    static void register(FunctionTable table) {
        table.using(host -> host, "bcrypt", STRING, (host, password) -> Passwords.bcrypt(host, password));
        table.using(
                host -> host,
                "htpasswd",
                STRING,
                STRING,
                (host, user, password) -> Passwords.htpasswd(host, user, password));
        table.wide(
                "derivePassword",
                List.of(COUNTER, STRING, STRING, STRING, STRING),
                (host, args) -> Passwords.derive(
                        args.get(0, COUNTER),
                        args.get(1, STRING),
                        args.get(2, STRING),
                        args.get(3, STRING),
                        args.get(4, STRING)));
        table.using(
                Host::random,
                "encryptAES",
                STRING,
                STRING,
                (random, password, text) -> Aes.encrypt(random, password, text));
        table.pure("decryptAES", STRING, STRING, (password, text) -> Aes.decrypt(password, text));

        table.using(host -> host, "genPrivateKey", STRING, (host, type) -> PrivateKeys.generatePem(host, type));
        table.pure(
                "buildCustomCert",
                STRING,
                STRING,
                (certificate, key) -> new CertificatePair(Certificates.fromBase64(certificate, key)));
        table.wide(
                "genCA", List.of(STRING, INT), (host, args) -> authority(args).place(host, null, null));
        table.wide(
                "genCAWithKey",
                List.of(STRING, INT, STRING),
                (host, args) -> authority(args).place(host, args.get(2, STRING), null));
        table.wide(
                "genSelfSignedCert",
                List.of(STRING, LIST, LIST, INT),
                (host, args) -> leaf(args).place(host, null, null));
        table.wide(
                "genSelfSignedCertWithKey",
                List.of(STRING, LIST, LIST, INT, STRING),
                (host, args) -> leaf(args).place(host, args.get(4, STRING), null));
        table.wide(
                "genSignedCert",
                List.of(STRING, LIST, LIST, INT, PAIR),
                (host, args) -> leaf(args).place(host, null, args.get(4, PAIR)));
        table.wide(
                "genSignedCertWithKey",
                List.of(STRING, LIST, LIST, INT, PAIR, STRING),
                (host, args) -> leaf(args).place(host, args.get(5, STRING), args.get(4, PAIR)));
    }

    private static CertificateRequest authority(FunctionTable.Arguments args) {
        return new CertificateRequest(args.get(0, STRING), List.of(), List.of(), args.get(1, INT), true);
    }

    private static CertificateRequest leaf(FunctionTable.Arguments args) {
        return new CertificateRequest(
                args.get(0, STRING),
                strings(args.get(1, LIST), "parsing ip"),
                strings(args.get(2, LIST), "processing alternate dns name"),
                args.get(3, INT),
                false);
    }

    private static List<String> strings(Slice list, String activity) {
        for (Object item : list.items()) {
            if (!(item instanceof String)) {
                throw new GoError("error " + activity + ": " + Fmt.value(item) + " is not a string");
            }
        }
        // The certificate holds on to them, and encodes them only once it is read.
        List<String> strings = Conversions.strings(list);
        Memory.keep(strings.stream()
                .mapToDouble(text -> Memory.PER_MAP + 4.0 * text.length())
                .sum());
        return strings;
    }
}
