package dev.pintle.cli;

import static java.util.Objects.requireNonNull;

import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.InvalidParameterException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGeneratorSpi;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.ProviderException;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.SignatureException;
import java.security.SignatureSpi;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECParameterSpec;
import java.security.spec.ECPrivateKeySpec;
import java.security.spec.ECPublicKeySpec;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.CryptoException;
import org.bouncycastle.crypto.Signer;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.ECKeyPairGenerator;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECKeyGenerationParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.HMacDSAKCalculator;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.custom.sec.SecP256R1Curve;
import org.jspecify.annotations.Nullable;

/**
 * Bouncy Castle's keys and ECDSA on the curve P-256, for a JVM that lives for one command. From JDK 20 on, the JDK's own first works out
 * a table, which takes as long as all the rest of a handshake. Any other key goes to the next provider.
 */
final class P256Provider extends Provider {
    private static final long serialVersionUID = 1;
    private static final ECCurve CURVE = new SecP256R1Curve();

    P256Provider() {
        super("PintleP256", "1", "Keys and SHA256withECDSA on P-256");
        putService(new Service(this, "Signature", "SHA256withECDSA", Ecdsa.class.getName(), null, null) {
            @Override
            public Object newInstance(@Nullable Object parameter) {
                return new Ecdsa();
            }
        });
        putService(new Service(this, "KeyPairGenerator", "EC", Keys.class.getName(), null, null) {
            @Override
            public Object newInstance(@Nullable Object parameter) {
                return new Keys();
            }
        });
    }

    /** Bouncy Castle refuses a generator or a key that is not on the curve. */
    private static ECDomainParameters domainOf(ECParameterSpec curve) {
        if (!curve.getOrder().equals(CURVE.getOrder())) {
            throw new IllegalArgumentException("not a key on P-256");
        }
        return new ECDomainParameters(CURVE, pointAt(curve.getGenerator()), curve.getOrder());
    }

    private static ECPoint pointAt(java.security.spec.ECPoint point) {
        return CURVE.createPoint(point.getAffineX(), point.getAffineY());
    }

    /** Makes the key that a handshake offers. The keys are the JDK's own classes, so that its other services take them. */
    private static final class Keys extends KeyPairGeneratorSpi {
        private final ECKeyPairGenerator generator = new ECKeyPairGenerator();
        private @Nullable ECParameterSpec curve;

        @Override
        public void initialize(int size, SecureRandom random) {
            throw new InvalidParameterException("the curve has to be named");
        }

        @Override
        public void initialize(AlgorithmParameterSpec wanted, @Nullable SecureRandom random)
                throws InvalidAlgorithmParameterException {
            try {
                AlgorithmParameters parameters = AlgorithmParameters.getInstance("EC");
                parameters.init(wanted);
                ECParameterSpec named = parameters.getParameterSpec(ECParameterSpec.class);
                generator.init(new ECKeyGenerationParameters(domainOf(named), random));
                curve = named;
            } catch (GeneralSecurityException | IllegalArgumentException e) {
                throw new InvalidAlgorithmParameterException(e);
            }
        }

        @Override
        public KeyPair generateKeyPair() {
            ECParameterSpec named = requireNonNull(curve, "the curve has to be named");
            AsymmetricCipherKeyPair pair = generator.generateKeyPair();
            ECPoint point = ((ECPublicKeyParameters) pair.getPublic()).getQ();
            try {
                KeyFactory factory = KeyFactory.getInstance("EC");
                return new KeyPair(
                        factory.generatePublic(new ECPublicKeySpec(
                                new java.security.spec.ECPoint(
                                        point.getAffineXCoord().toBigInteger(),
                                        point.getAffineYCoord().toBigInteger()),
                                named)),
                        factory.generatePrivate(
                                new ECPrivateKeySpec(((ECPrivateKeyParameters) pair.getPrivate()).getD(), named)));
            } catch (GeneralSecurityException e) {
                throw new ProviderException(e);
            }
        }
    }

    private static final class Ecdsa extends SignatureSpi {

        private final Signer signer =
                new DSADigestSigner(new ECDSASigner(new HMacDSAKCalculator(new SHA256Digest())), new SHA256Digest());

        @Override
        protected void engineInitVerify(PublicKey key) throws InvalidKeyException {
            if (!(key instanceof ECPublicKey ec)) {
                throw new InvalidKeyException("not an EC key");
            }
            try {
                signer.init(false, new ECPublicKeyParameters(pointAt(ec.getW()), domainOf(ec.getParams())));
            } catch (IllegalArgumentException e) {
                throw new InvalidKeyException(e);
            }
        }

        @Override
        protected void engineInitSign(PrivateKey key) throws InvalidKeyException {
            if (!(key instanceof ECPrivateKey ec)) {
                throw new InvalidKeyException("not an EC key");
            }
            try {
                signer.init(true, new ECPrivateKeyParameters(ec.getS(), domainOf(ec.getParams())));
            } catch (IllegalArgumentException e) {
                throw new InvalidKeyException(e);
            }
        }

        @Override
        protected void engineUpdate(byte next) {
            signer.update(next);
        }

        @Override
        protected void engineUpdate(byte[] bytes, int offset, int length) {
            signer.update(bytes, offset, length);
        }

        @Override
        protected byte[] engineSign() throws SignatureException {
            try {
                return signer.generateSignature();
            } catch (CryptoException e) {
                throw new SignatureException(e);
            }
        }

        @Override
        protected boolean engineVerify(byte[] signature) {
            return signer.verifySignature(signature);
        }

        /** ECDSA has no parameters, but the checks of a certificate ask. */
        @Override
        protected @Nullable AlgorithmParameters engineGetParameters() {
            return null;
        }

        @Override
        @Deprecated
        protected void engineSetParameter(String name, Object value) {
            throw new InvalidParameterException(name);
        }

        @Override
        @Deprecated
        protected Object engineGetParameter(String name) {
            throw new InvalidParameterException(name);
        }
    }
}
