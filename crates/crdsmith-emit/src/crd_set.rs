//! What the five languages' `CrdSet` components have in common. The component installs a package's CRDs.
//!
//! The component is a root file that knows only the names of the modules. Each module has one file with its CRDs as
//! JSON, so an edit to a CRD rewrites no file of another module.

use crate::{MARK, Release};

/// The component's own classes, files and folders, in lowercase and without underscores.
const NAMES: [&str; 3] = ["crdset", "crdsetargs", "crdsetdata"];

/// A language's name for a module, with `_` added if the package has the component and the component needs that name.
pub fn module_name_beside(release: &Release, name: String) -> String {
    let is_taken = release.with_crds && NAMES.contains(&&*name.to_lowercase().replace('_', ""));
    if is_taken { name + "_" } else { name }
}

/// A `.json` file that has the mark of a generated file, and the list `json` under the key `crds`.
pub fn json_file(json: &str) -> String {
    format!("{{\n\"//\": \"{MARK}\",\n\"crds\": {json}\n}}\n")
}
