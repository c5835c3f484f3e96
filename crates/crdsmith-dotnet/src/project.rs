//! Prints the project file, the README and the classes that all resources use.

use crdsmith_emit::{MARK, Release, Sink, fill, xml_text};

use crate::Package;
use crate::syntax::Literal;

pub(crate) fn write(package: &Package, sink: &mut dyn Sink) {
    let pinned = package.release.provider_version.as_ref().map_or("null".into(), |it| Literal(it).to_string());
    let values = [
        ("mark", MARK),
        ("name", &package.name),
        ("root", &package.root),
        ("version", &package.release.version),
        ("assemblyVersion", &assembly_version(&package.release.version)),
        ("pinnedVersion", &pinned),
        ("about", &about(&package.release)),
    ];
    let files = [
        (&*format!("{}.csproj", package.name), include_str!("templates/project.csproj")),
        ("KubernetesResource.cs", include_str!("templates/KubernetesResource.cs")),
        ("README.md", include_str!("templates/README.md")),
        ("Utilities.cs", include_str!("templates/Utilities.cs")),
    ];
    for (path, template) in files {
        sink.file(path.into(), fill(template, &values));
    }
}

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

/// The compiler refuses a number past 65534, which a version made from a date has.
fn assembly_version(version: &str) -> String {
    let fitted = |number: &str| number.parse().unwrap_or(u16::MAX).min(u16::MAX - 1).to_string();
    version.split(['.', '-', '+']).take(3).map(fitted).collect::<Vec<_>>().join(".")
}
