//! Prints the manifests, and the modules that are the same in every package.

use crdsmith_emit::{MARK, Release, Sink, fill};

use crate::{Package, pep440};

const MODULES: [(&str, &str); 5] = [
    ("_lazy.py", include_str!("templates/_lazy.py")),
    ("_utilities.py", include_str!("templates/_utilities.py")),
    ("meta/v1/__init__.py", include_str!("templates/meta/v1/__init__.py")),
    ("meta/v1/outputs.py", include_str!("templates/meta/v1/outputs.py")),
    ("provider.py", include_str!("templates/provider.py")),
];

pub(crate) fn write(Package { name, release }: &Package, sink: &mut dyn Sink) {
    let (version, provider) = (pep440::version(&release.version), release.provider_version.as_deref());
    let values = [("mark", MARK), ("name", name), ("version", &version), ("provider", provider.unwrap_or_default())];

    // Without this file, Pulumi takes a distribution called `pulumi_<name>` to need a plugin called `<name>`.
    let plugin = match provider {
        Some(_) => include_str!("templates/pulumi-plugin.pinned.json"),
        None => include_str!("templates/pulumi-plugin.json"),
    };
    for (path, template) in MODULES.into_iter().chain([("pulumi-plugin.json", plugin), ("py.typed", "")]) {
        sink.file(format!("{name}/{path}"), fill(template, &values));
    }
    // Older releases do not take a licence as an SPDX expression.
    let setuptools = if release.license.is_some() { "77.0" } else { "61.0" };
    let about = about(release);
    let values = [&values[..], &[("about", &about), ("setuptools", setuptools)]].concat();
    sink.file("pyproject.toml".into(), fill(include_str!("templates/pyproject.toml.in"), &values));
}

fn about(release: &Release) -> String {
    let keys = [
        ("description", Some(release.description())),
        ("license", release.license.as_deref()),
        ("urls.Repository", release.repository.as_deref()),
    ];
    let line = |(key, text): (_, Option<&str>)| {
        Some(format!("{key} = \"{}\"", text?.replace('\\', "\\\\").replace('"', "\\\"")))
    };
    keys.into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
}
