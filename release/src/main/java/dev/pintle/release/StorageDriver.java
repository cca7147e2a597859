package dev.pintle.release;

/** Where release records are kept, unless it is {@linkplain Releases.Builder#sqlStorage in PostgreSQL}. */
public enum StorageDriver {
    SECRET,
    CONFIG_MAP,
    /** For as long as the {@link Releases} lasts. The objects still go to the cluster. */
    MEMORY
}
