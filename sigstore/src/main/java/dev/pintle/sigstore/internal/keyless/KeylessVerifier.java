package dev.pintle.sigstore.internal.keyless;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.pintle.sigstore.internal.format.SignatureVerifier;
import dev.pintle.sigstore.internal.format.UntrustedText;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Map;
import java.util.function.Predicate;

/** Accepts what one identity signed, as told by one issuer. */
public record KeylessVerifier(Expected identity, Expected issuer, TrustedRoot root) implements SignatureVerifier {

    @Override
    public String bundle(String json) {
        return verify(KeylessSignature.ofBundle(json));
    }

    @Override
    public String legacySignature(byte[] payload, Map<String, String> annotations) {
        return verify(KeylessSignature.ofLegacySignature(payload, annotations));
    }

    @Override
    public String legacyAttestation(byte[] envelope, Map<String, String> annotations) {
        return verify(KeylessSignature.ofLegacyAttestation(envelope, annotations));
    }

    private String verify(KeylessSignature evidence) {
        CertificateIdentity signatory = new CertificateVerifier(root.get()).verify(evidence);
        identity.require("identity", signatory.identity());
        issuer.require("issuer", signatory.issuer());
        return UntrustedText.printable(signatory.identity()) + " (issuer " + UntrustedText.printable(signatory.issuer())
                + ")";
    }

    /** What an identity or an issuer has to be. */
    public static final class Expected {
        private final String description;
        private final Predicate<String> test;

        private Expected(String description, Predicate<String> test) {
            this.description = description;
            this.test = test;
        }

        public static Expected exactly(String text) {
            Check.require(!text.isEmpty(), "an identity or issuer cannot be empty");
            return new Expected("\"" + text + "\"", text::equals);
        }

        /** As in cosign, a match anywhere in the text counts. */
        public static Expected matching(String regexp) {
            Check.require(!regexp.isEmpty(), "the regular expression for an identity or issuer cannot be empty");
            try {
                Pattern pattern = Pattern.compile(regexp);
                return new Expected(
                        "a match for \"" + regexp + "\"",
                        text -> pattern.matcher(text).find());
            } catch (PatternSyntaxException e) {
                throw new OperationFailure("invalid regular expression \"" + regexp + "\": " + e.getDescription(), e);
            }
        }

        void require(String what, String actual) {
            Check.require(
                    test.test(actual),
                    "wrong " + what + ": the certificate has \"" + UntrustedText.printable(actual) + "\", not "
                            + description);
        }
    }
}
