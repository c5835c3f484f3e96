//! Links a Maven project, by adding each SDK's sources to the program's.
//!
//! Pulumi builds the program's own folder alone. A dependency on an SDK's artifact would therefore need `mvn install`
//! after each change, into a local repository that all checkouts on the machine share.

use std::path::Path;

use crdsmith_emit::xml_text;
use roxmltree::Node;

use crate::manifest::Manifest;
use crate::paths::for_manifest;
use crate::xml::{self, Splice, child_text, element, select};
use crate::{Linked, Project, Result, Sdk, Step};

const PLUGIN: &str = "build-helper-maven-plugin";
const PLUGIN_VERSION: &str = "3.6.0";
/// The group, artifact and versions of each library that an SDK's sources import.
const LIBRARIES: [(&str, &str, &str); 3] = [
    ("com.pulumi", "pulumi", "[1.16.0,2.0.0)"),
    ("com.pulumi", "kubernetes", "[4.16.0,5.0.0)"),
    ("com.google.code.findbugs", "jsr305", "3.0.2"),
];
/// The library that an SDK with its CRDs imports too.
const GSON: (&str, &str, &str) = ("com.google.code.gson", "gson", "2.10");
const DEPENDENCIES: &[&str] = &["dependencies", "dependency"];
const MANAGED_DEPENDENCIES: &[&str] = &["dependencyManagement", "dependencies", "dependency"];
/// Ends the search for parents if they form a circle.
const MOST_PARENTS: usize = 20;

pub(crate) fn link(project: &Project, sdks: &[Sdk]) -> Result<Linked> {
    let folder = project.program_folder();
    if !folder.join("pom.xml").is_file() {
        let help = "with Gradle, add each SDK's src/main/java to `sourceSets.main.java.srcDirs` yourself";
        return Err(project.cannot_link("this Java project has no pom.xml, and only Maven can be linked", help));
    }
    let mut pom = Manifest::read(&folder.join("pom.xml"))?;
    let lineage = with_parents(&folder.join("pom.xml"))?;
    let mut after_regen = None;
    for sdk in sdks {
        // The user's own dependency on the SDK's artifact stays, since both forms together would clash.
        if declares(&lineage, DEPENDENCIES, &sdk.name)? {
            after_regen = Some(Step::new("mvn install", &sdk.folder));
            continue;
        }
        let sources = for_manifest(folder, &sdk.folder.join("src/main/java"))?;
        xml::edit(&mut pom, |root| add_sources(root, &format!("crdsmith-{}", sdk.package), &sources))?;
    }
    let gson = sdks.iter().any(|sdk| sdk.with_crds).then_some(GSON);
    for (group, artifact, versions) in LIBRARIES.into_iter().chain(gson) {
        let name = format!("{group}:{artifact}");
        if !declares(&lineage, DEPENDENCIES, &name)? {
            let mut lines = format!("<groupId>{group}</groupId>\n<artifactId>{artifact}</artifactId>");
            if !declares(&lineage, MANAGED_DEPENDENCIES, &name)? {
                lines += &format!("\n<version>{versions}</version>");
            }
            let change = format!("added the dependency {name}");
            xml::edit(&mut pom, |root| {
                Some(xml::append(root, &["dependencies"], &element("dependency", &lines), change))
            })?;
        }
    }
    Ok(Linked { after_regen, ..Linked::new(project, "Maven", sdks, pom.save()?, Step::new("mvn compile", folder)) })
}

/// A POM, and those of its parents that are files of the repository.
fn with_parents(path: &Path) -> Result<Vec<Manifest>> {
    let mut lineage = Vec::new();
    let mut next = Some(path.to_owned());
    while let Some(path) = next.filter(|path| path.is_file() && lineage.len() <= MOST_PARENTS) {
        let pom = Manifest::read(&path)?;
        next = select(xml::parse(&pom)?.root_element(), &["parent"]).first().and_then(|&parent| {
            // An empty `<relativePath/>` says that the parent is not in the repository.
            let written = select(parent, &["relativePath"]).first().map_or(Some("../pom.xml"), Node::text)?;
            let path = pom.folder().join(written.trim());
            Some(if path.is_dir() { path.join("pom.xml") } else { path })
        });
        lineage.push(pom);
    }
    Ok(lineage)
}

/// Whether one of the POMs lists `name`, which is `group:artifact`, at `path`.
fn declares(poms: &[Manifest], path: &[&str], name: &str) -> Result<bool> {
    let is_named =
        |node: &Node<'_, '_>| child_text(*node, "groupId").zip(child_text(*node, "artifactId")) == name.split_once(':');
    for pom in poms {
        if select(xml::parse(pom)?.root_element(), path).iter().any(is_named) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Adds an execution of the plugin that adds a folder of sources, or corrects the folder of that execution.
fn add_sources(root: Node<'_, '_>, id: &str, folder: &str) -> Option<Splice> {
    let change = format!("added {folder} to the sources");
    let source = format!("<source>{}</source>", xml_text(folder));
    let goals = element("goals", "<goal>add-source</goal>");
    let configuration = element("configuration", &element("sources", &source));
    let execution = element("execution", &format!("<id>{id}</id>\n{goals}\n{configuration}"));

    let plugins = select(root, &["build", "plugins", "plugin"]);
    let Some(&plugin) = plugins.iter().find(|&&plugin| child_text(plugin, "artifactId") == Some(PLUGIN)) else {
        let coordinates = format!(
            "<groupId>org.codehaus.mojo</groupId>\n<artifactId>{PLUGIN}</artifactId>\n<version>{PLUGIN_VERSION}</version>"
        );
        let plugin = element("plugin", &format!("{coordinates}\n{}", element("executions", &execution)));
        return Some(xml::append(root, &["build", "plugins"], &plugin, format!("{change}, with {PLUGIN}")));
    };
    let executions = select(plugin, &["executions", "execution"]);
    let Some(&existing) = executions.iter().find(|&&execution| child_text(execution, "id") == Some(id)) else {
        return Some(xml::append(plugin, &["executions"], &execution, change));
    };
    match select(existing, &["configuration", "sources", "source"]).first() {
        Some(old) if old.text().map(str::trim) == Some(folder) => None,
        Some(old) => Some(Splice { range: old.range(), text: source, change }),
        None => Some(xml::append(existing, &["configuration", "sources"], &source, change)),
    }
}
