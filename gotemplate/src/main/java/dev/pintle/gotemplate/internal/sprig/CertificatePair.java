package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Kind;
import dev.pintle.gotemplate.internal.value.Struct;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A certificate and its private key, both as PEM. A new pair is made when it is first read: an RSA key takes longer than
 * all the rest of a render, and many charts ask for one that they use only when the user gives none.
 */
final class CertificatePair implements Struct {
    static final GoType TYPE = GoType.of("sprig.certificate", Kind.STRUCT);

    record Pem(String certificate, String key) {}

    private final Supplier<Pem> maker;
    private final boolean isGenerated;
    private @Nullable Pem made;

    /** @param maker must not fail, since no error could name the call that asked for the pair */
    CertificatePair(Supplier<Pem> maker) {
        this.maker = maker;
        this.isGenerated = true;
    }

    CertificatePair(Pem pem) {
        this.maker = () -> pem;
        this.isGenerated = false;
    }

    /** Whether it owes nothing to a key or certificate of the user's. */
    boolean isGenerated() {
        return isGenerated;
    }

    Pem pem() {
        if (made == null) {
            made = maker.get();
        }
        return made;
    }

    @Override
    public GoType type() {
        return TYPE;
    }

    @Override
    public List<Field> fields() {
        return List.of(new Field("Cert", pem().certificate()), new Field("Key", pem().key()));
    }
}
