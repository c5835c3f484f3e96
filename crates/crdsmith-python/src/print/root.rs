//! Prints the manifests, and the modules that are the same in every package.

use crdsmith_emit::{MARK, Release, Sink, fill};

use super::{crd_set, indexes, pep440};

const FIXED_MODULES: [(&str, &str); 5] = [
    ("_lazy.py", include_str!("../templates/_lazy.py")),
    ("_utilities.py", include_str!("../templates/_utilities.py")),
    ("meta/v1/__init__.py", include_str!("../templates/meta/v1/__init__.py")),
    ("meta/v1/outputs.py", include_str!("../templates/meta/v1/outputs.py")),
    ("provider.py", include_str!("../templates/provider.py")),
];

/// `name` is the top-level package, and `groups` are the folders of its API groups.
pub(crate) fn write(name: &str, groups: &[&str], release: &Release, sink: &mut dyn Sink) {
    indexes::of_root(name, groups, release.with_crds, sink);
    if release.with_crds {
        crd_set::component(name, groups, sink);
    }
    let (version, provider) = (pep440::version(&release.version), release.provider_version.as_deref());
    let values = [("mark", MARK), ("name", name), ("version", &version), ("provider", provider.unwrap_or_default())];

    // Without this file, Pulumi takes a distribution called `pulumi_<name>` to need a plugin called `<name>`.
    let plugin = match provider {
        Some(_) => include_str!("../templates/pulumi-plugin.pinned.json"),
        None => include_str!("../templates/pulumi-plugin.json"),
    };
    for (path, template) in FIXED_MODULES.into_iter().chain([("pulumi-plugin.json", plugin), ("py.typed", "")]) {
        sink.file(format!("{name}/{path}"), fill(template, &values));
    }
    sink.file(".gitignore".into(), fill(include_str!("../templates/gitignore.in"), &values));
    sink.file("setup.py".into(), fill(include_str!("../templates/setup.py"), &values));
    // Releases of setuptools before 77 do not take a licence as an SPDX expression.
    let setuptools = if release.license.is_some() { "77.0" } else { "61.0" };
    let about = project_metadata(release);
    let values = [&values[..], &[("about", &about), ("setuptools", setuptools)]].concat();
    sink.file("pyproject.toml".into(), fill(include_str!("../templates/pyproject.toml.in"), &values));
}

/// The lines of `pyproject.toml` that describe the package.
fn project_metadata(release: &Release) -> String {
    let entries = [
        ("description", Some(release.description())),
        ("license", release.license.as_deref()),
        ("urls.Repository", release.repository.as_deref()),
    ];
    let mut lines = Vec::new();
    for (key, text) in entries {
        if let Some(text) = text {
            let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
            lines.push(format!("{key} = \"{escaped}\""));
        }
    }
    lines.join("\n")
}
