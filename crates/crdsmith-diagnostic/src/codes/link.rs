//! Problems in making a Pulumi project depend on an SDK.

codes! {
    /// No Pulumi project was found. Name a folder that has a `Pulumi.yaml`, or create a project with `pulumi new`.
    NO_PROJECT = "no-project";
    /// A project's `Pulumi.yaml`, or a manifest such as its `package.json`, cannot be parsed. Correct the file.
    INVALID_PROJECT_FILE = "invalid-project-file";
    /// An SDK's folder does not exist yet. Run `crdsmith regen` before `crdsmith link`.
    SDK_NOT_GENERATED = "sdk-not-generated";
    /// The config has no SDK in a project's language. Switch the language on, as in `python = true`, and run
    /// `crdsmith regen`.
    NO_SDK_FOR_PROJECT = "no-sdk-for-project";
    /// A project cannot be made to depend on an SDK, for example because the project has no manifest. The message
    /// says what is missing.
    CANNOT_LINK = "cannot-link";
    /// npm's `install-links` setting, which an SDK outside the project needs, also turns the project's other `file:`
    /// dependencies into copies. Run `npm ci` after changing such a dependency, or use an npm workspace.
    FOLDERS_ARE_COPIED = "folders-are-copied";
}
