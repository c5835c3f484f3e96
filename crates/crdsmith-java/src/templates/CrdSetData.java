package com.pulumi.crds;

/** Gathers the CRDs. Inside {@link CrdSet}, an inherited field could hide the first part of a package's name. */
final class CrdSetData {
    /** For each module, a list of CRDs in JSON. */
    static final String[] LISTS = {
        "[]",
    };

    private CrdSetData() {
    }
}
