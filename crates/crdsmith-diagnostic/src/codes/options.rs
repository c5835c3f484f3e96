//! Problems with flags, `crdsmith.toml` and the environment.

codes! {
    /// There is no `crdsmith.toml` in the current folder or any folder above it. Write one with `crdsmith init`, or
    /// name one with `--config`.
    NO_CONFIG = "no-config";
    /// `crdsmith.toml` is not valid TOML, or has an unknown key or a value of the wrong type. Correct the line shown.
    INVALID_CONFIG = "invalid-config";
    /// `required-version` in `crdsmith.toml` does not allow the crdsmith that is running. Install the version that the
    /// message names, or change the key to move the whole team to another version.
    WRONG_CRDSMITH_VERSION = "wrong-crdsmith-version";
    /// An option has a value that cannot work, such as a version that is not a semantic version. The message says
    /// which values are allowed.
    INVALID_OPTION = "invalid-option";
    /// A package has no source to read CRDs from. Name a file, folder or URL on the command line, or in the package's
    /// `sources`.
    NO_SOURCE = "no-source";
    /// A package has nothing to generate. Pass a flag such as `--nodejs`, or add a key such as `nodejs = true`.
    NO_LANGUAGE = "no-language";
    /// The arguments of a command make no sense together, such as `diff - -`. The help says what to pass instead.
    INVALID_ARGUMENTS = "invalid-arguments";
    /// `crdsmith init` found a `crdsmith.toml`, and never replaces one. Extend the file with `crdsmith add`.
    CONFIG_EXISTS = "config-exists";
    /// `crdsmith add` was given the name of a package that `crdsmith.toml` already has. Choose another name, or edit
    /// that package in the file.
    PACKAGE_EXISTS = "package-exists";
    /// `crdsmith.toml` has no package to generate. Add one with `crdsmith add NAME SOURCE`.
    NO_PACKAGES = "no-packages";
    /// The command line names a package that `crdsmith.toml` does not have.
    UNKNOWN_PACKAGE = "unknown-package";
    /// Watch mode cannot follow a source. Standard input can be read only once, and the system may limit how many
    /// folders a user can watch.
    CANNOT_WATCH = "cannot-watch";
    /// The command has to fetch sources, which `--offline` forbids. Leave the flag out.
    NEEDS_NETWORK = "needs-network";
}
