//! Problems with flags, `crdsmith.toml` and the environment.

codes! {
    /// There is no `crdsmith.toml` in the current folder or any folder above it. Write one with `crdsmith init`, or
    /// name one with `--config`.
    NO_CONFIG = "no-config";
    /// `crdsmith.toml` is not valid TOML, or has an unknown key or a value of the wrong type. Correct the line shown.
    INVALID_CONFIG = "invalid-config";
    /// An option has a value that cannot work, such as a version that is not a semantic version. The message says
    /// which values are allowed.
    INVALID_OPTION = "invalid-option";
    /// `crdsmith.toml` has no package to generate. Add one with `crdsmith add NAME SOURCE`.
    NO_PACKAGES = "no-packages";
    /// The command line names a package that `crdsmith.toml` does not have.
    UNKNOWN_PACKAGE = "unknown-package";
    /// The command has to fetch sources, which `--offline` forbids. Leave the flag out.
    NEEDS_NETWORK = "needs-network";
}
