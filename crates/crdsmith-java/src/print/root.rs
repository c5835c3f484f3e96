//! Prints `pom.xml`, the README and the class that resources extend.

use crdsmith_emit::{MARK, Release, Sink, fill, xml_text};

use crate::lower::packages::PackageRoots;
use crate::syntax::escaped;

/// `CrdSet` reads JSON with Gson, which Pulumi's own library brings only at run time.
const GSON: &str = "
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.10</version>
    </dependency>";

pub(crate) fn write(roots: &PackageRoots, release: &Release, sink: &mut dyn Sink) {
    let values = [
        ("mark", MARK),
        ("group", &roots.group_id),
        ("artifact", &roots.artifact_id),
        ("version", &release.version),
        ("package", &roots.sdk),
        ("about", &about(release)),
        ("gson", if release.with_crds { GSON } else { "" }),
    ];
    sink.file("README.md".into(), fill(include_str!("../templates/README.md"), &values));
    sink.file("pom.xml".into(), fill(include_str!("../templates/pom.xml"), &values));

    // The template has no placeholders, so that it compiles as it stands.
    let mut source = include_str!("../templates/KubernetesResource.java").to_owned();
    if let Some(version) = &release.provider_version {
        let pinned = format!("PROVIDER_VERSION = \"{}\"", escaped(version.into()));
        source = source.replace("PROVIDER_VERSION = Utilities.getVersion()", &pinned);
    }
    let source = source.replacen("com.pulumi.crds", &roots.sdk, 1);
    sink.file(roots.base_class().path(), format!("// {MARK}\n\n{source}"));
}

/// The POM's elements that describe the package.
fn about(release: &Release) -> String {
    let mut text = format!("  <description>{}</description>", xml_text(release.description()));
    if let Some(url) = release.repository.as_deref().map(xml_text) {
        text += &format!("\n  <url>{url}</url>\n  <scm>\n    <url>{url}</url>\n  </scm>");
    }
    if let Some(name) = release.license.as_deref().map(xml_text) {
        text += &format!("\n  <licenses>\n    <license>\n      <name>{name}</name>\n    </license>\n  </licenses>");
    }
    text
}
