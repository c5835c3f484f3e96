//! Names the folder of a module and the package of a version.

use crdsmith_emit::is_windows_device;
use crdsmith_model::ModuleName;

use crate::lowered::META_FOLDER;

/// Go's keywords, and the package names that mean something to the `go` command.
const RESERVED_PACKAGE_NAMES: &str = "break case chan const continue default defer else fallthrough for func go goto \
    if import interface map package range return select struct switch type var documentation init main";

/// The folder of a module, below `kubernetes/`.
pub(crate) fn module_folder(module: &ModuleName) -> String {
    let name = module.to_lowercase();
    if name == META_FOLDER || is_reserved_folder(&name) { name + "_" } else { name }
}

/// The name of a version's package, which is the name of its folder too.
pub(crate) fn package_name(version: &str) -> String {
    let name = version.replace('-', "_");
    let is_reserved = RESERVED_PACKAGE_NAMES.split(' ').any(|reserved| reserved == name);
    if is_reserved || is_reserved_folder(&name) { name + "_" } else { name }
}

/// Whether the `go` command or Windows gives a folder of this name a special meaning.
fn is_reserved_folder(name: &str) -> bool {
    matches!(name, "internal" | "testdata" | "vendor") || is_windows_device(name)
}

/// The alias under which a file imports the package in `<module>/<version>`: `core_v1` for `core/v1`.
///
/// An alias cannot hide a name of the importing package. The generated types start with a capital, and the support
/// file's functions have no underscore.
pub(super) fn import_alias(module_and_version: &str) -> String {
    let starts_with_letter = module_and_version.starts_with(|first: char| first.is_ascii_lowercase());
    let prefix = if starts_with_letter { "" } else { "x" };
    [prefix, &module_and_version.replace('_', "__").replace('/', "_")].concat()
}
