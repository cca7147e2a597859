package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Kind;
import dev.pintle.gotemplate.internal.value.Struct;
import java.util.List;

/** A certificate and its private key, both as PEM. */
record CertificatePair(String certificate, String key) implements Struct {
    static final GoType TYPE = GoType.of("sprig.certificate", Kind.STRUCT);

    @Override
    public GoType type() {
        return TYPE;
    }

    @Override
    public List<Field> fields() {
        return List.of(new Field("Cert", certificate), new Field("Key", key));
    }
}
