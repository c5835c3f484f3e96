//! Prints the project file, the README and the classes that all resources use.

use crdsmith_emit::{MARK, Release, Sink, fill, xml_text};

use crate::DotnetBackend;
use crate::syntax::Literal;

/// The CRDs are resources, because an assembly has room for only eight million characters of string literals.
const EMBEDDED_CRDS: &str = "\n    <EmbeddedResource Include=\"*/crds.json\" />";

pub(crate) fn write(backend: &DotnetBackend, sink: &mut dyn Sink) {
    let pinned = backend.release.provider_version.as_ref().map_or("null".into(), |it| Literal(it).to_string());
    let values = [
        ("mark", MARK),
        ("name", &backend.name),
        ("root", &backend.root),
        ("version", &backend.release.version),
        ("assemblyVersion", &assembly_version(&backend.release.version)),
        ("pinnedVersion", &pinned),
        ("about", &about(&backend.release)),
        ("embeddedCrds", if backend.release.with_crds { EMBEDDED_CRDS } else { "" }),
    ];
    let files = [
        (&*format!("{}.csproj", backend.name), include_str!("../templates/project.csproj")),
        (".gitignore", include_str!("../templates/gitignore.in")),
        ("KubernetesResource.cs", include_str!("../templates/KubernetesResource.cs")),
        ("README.md", include_str!("../templates/README.md")),
        ("Utilities.cs", include_str!("../templates/Utilities.cs")),
    ];
    let crd_set = backend.release.with_crds.then_some(("CrdSet.cs", include_str!("../templates/CrdSet.cs")));
    for (path, template) in files.into_iter().chain(crd_set) {
        sink.file(path.into(), fill(template, &values));
    }
}

/// The MSBuild properties that describe the package.
fn about(release: &Release) -> String {
    let sentence = release.description.clone().unwrap_or_else(|| format!("{}.", release.description()));
    let properties = [
        ("Description", Some(&sentence)),
        ("PackageLicenseExpression", release.license.as_ref()),
        ("RepositoryUrl", release.repository.as_ref()),
    ];
    let line = |(name, text): (_, Option<&String>)| {
        // MSBuild would evaluate `$(...)` and `@(...)`, and decode `%41`.
        let literal = text?.replace('%', "%25").replace('$', "%24").replace('@', "%40").replace(';', "%3B");
        Some(format!("    <{name}>{}</{name}>", xml_text(&literal)))
    };
    properties.into_iter().filter_map(line).collect::<Vec<_>>().join("\n")
}

/// The first three numbers of a version, each capped at 65534. The compiler refuses more, as in `20260101.0.0`.
fn assembly_version(version: &str) -> String {
    let fitted = |number: &str| number.parse().unwrap_or(u16::MAX).min(u16::MAX - 1).to_string();
    version.split(['.', '-', '+']).take(3).map(fitted).collect::<Vec<_>>().join(".")
}
