package dev.pintle.testbed.loopback;

/** The kinds of key that a client certificate can have. */
public enum KeyType {
    RSA,
    EC
}
