//! Problems in writing generated files.

codes! {
    /// The file system refused a read or a write. Check the path, its permissions and the free space.
    FILE_SYSTEM = "file-system";
    /// The output folder holds files that crdsmith did not write. Choose an empty folder, or pass `--force` to remove
    /// what crd2pulumi generated there and keep your own files.
    FOLDER_NOT_EMPTY = "folder-not-empty";
    /// A file, folder or link of yours is where generated output belongs. Move it away. `--force` replaces a file.
    PATH_IN_THE_WAY = "path-in-the-way";
    /// One SDK's folder is also another SDK's folder, or is where another SDK has a module. Give each SDK a folder of its own.
    OVERLAPPING_OUTPUTS = "overlapping-outputs";
    /// `.crdsmith-files`, the list of generated files, cannot be read. Restore the list from version control, or pass
    /// `--force` to rebuild it.
    INVALID_FILE_LIST = "invalid-file-list";
    /// A file is no longer generated, but crdsmith cannot be sure that the file is its own, so the file stays. Remove
    /// the file if it is not yours.
    FILE_KEPT = "file-kept";
    /// Under `--force`, a generated file replaced a file that no generator wrote. Give the SDK a folder of its own.
    FILE_REPLACED = "file-replaced";
    /// `--force` took over a folder in which crd2pulumi's TypeScript had been built, and removed that build from
    /// `bin/`. Build or install the SDK again before you run a program that depends on it.
    BUILD_REMOVED = "build-removed";
    /// Some input was skipped, or a chart was read only in part, so output that may come from that input was left as
    /// it was. Correct the input and run again.
    OUTPUT_PRESERVED = "output-preserved";
}
