package dev.pintle.gotemplate.internal.semver;

/**
 * One comparison in a range. The corners, such as what {@code ^*} or {@code ~0.0.0} allow, are Helm's.
 *
 * @param given how many of the three numbers come before the first wildcard or gap; the rest are zeros in the base
 */
record Bound(String operator, Version base, int given) {
    boolean allows(Version version) {
        int order = version.compare(base);
        int major = Long.compareUnsigned(version.major(), base.major());
        int minor = given == 1 ? 0 : Long.compareUnsigned(version.minor(), base.minor());
        boolean partial = given == 1 || given == 2;
        int prefix = major != 0 ? major : minor;
        return switch (operator) {
            case "<" -> order < 0;
            case ">=", "=>" -> order >= 0;
            case ">" -> partial ? prefix > 0 : order > 0;
            case "<=", "=<" -> given == 3 ? order <= 0 : prefix <= 0;
            case "!=" ->
                partial ? prefix != 0 || (given == 2 && !version.prerelease().equals(base.prerelease())) : order != 0;
            case "^" -> order >= 0 && major == 0 && sharesLeadingZeros(version);
            case "~", "~>" -> order >= 0 && (prefix == 0 || (!partial && isZero()));
            default -> given == 3 ? order == 0 : order >= 0 && (prefix == 0 || given == 0);
        };
    }

    /** Below 1.0.0, a caret pins everything up to the first number that is not zero. */
    private boolean sharesLeadingZeros(Version version) {
        if (base.major() != 0 || given == 1) {
            return true;
        }
        return version.minor() == base.minor() && (base.minor() != 0 || given == 2 || version.patch() == base.patch());
    }

    private boolean isZero() {
        return base.major() == 0 && base.minor() == 0 && base.patch() == 0;
    }
}
