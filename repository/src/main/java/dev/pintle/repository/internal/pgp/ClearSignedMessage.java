package dev.pintle.repository.internal.pgp;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.bcpg.ArmoredInputStream;
import org.bouncycastle.bcpg.ArmoredOutputStream;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;

/**
 * OpenPGP's cleartext form: text that can be read, and signatures after it.
 *
 * @param lines all that is signed, and nothing else, with one char for each byte
 */
record ClearSignedMessage(List<String> lines, List<PGPSignature> signatures) {
    private static final String START = "-----BEGIN PGP SIGNED MESSAGE-----";

    static ClearSignedMessage parse(String file) {
        if (!file.contains(START)) {
            throw new OperationFailure("signature block not found");
        }
        byte[] message = GoString.bytes(file.substring(file.indexOf(START)));
        try (ArmoredInputStream in = new ArmoredInputStream(new ByteArrayInputStream(message))) {
            StringBuilder text = new StringBuilder();
            for (int next = in.read(); next >= 0 && in.isClearText(); next = in.read()) {
                text.append((char) next);
            }
            List<PGPSignature> signatures = new ArrayList<>();
            if (new BcPGPObjectFactory(in).nextObject() instanceof PGPSignatureList list) {
                list.forEach(signatures::add);
            }
            return new ClearSignedMessage(linesOf(GoString.trimSuffix(text.toString(), "\n")), signatures);
        } catch (IOException | RuntimeException e) {
            throw new OperationFailure("the signature block is damaged", e);
        }
    }

    static byte[] sign(String text, PGPSignatureGenerator signer) throws IOException, PGPException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ArmoredOutputStream out =
                ArmoredOutputStream.builder().clearHeaders().build(bytes)) {
            out.beginClearText(HashAlgorithmTags.SHA512);
            out.write(GoString.bytes(text + "\n"));
            out.endClearText();
            signer.update(new ClearSignedMessage(linesOf(text), List.of()).signedBytes());
            signer.generate().encode(out);
        }
        return bytes.toByteArray();
    }

    private static List<String> linesOf(String text) {
        return GoString.split(text, "\n").stream()
                .map(line -> GoString.trimEnd(line, c -> c == ' ' || c == '\t' || c == '\r'))
                .toList();
    }

    byte[] signedBytes() {
        return GoString.bytes(String.join("\r\n", lines));
    }
}
