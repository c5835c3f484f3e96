//! Prints `package.json`, `tsconfig.json` and the README.

use crdsmith_emit::{MARK, Sink, fill};
use serde_json::{Map, Value, json};

use super::source::Form;
use crate::Package;

pub(crate) fn write(package: &Package, sink: &mut dyn Sink) {
    let name = format!("@{}/{}", package.scope, package.name);
    let readme = fill(include_str!("../templates/README.md"), &[("mark", MARK), ("name", &name)]);
    sink.file("README.md".into(), readme);
    sink.file("package.json".into(), format!("{:#}\n", Value::Object(package_json(package, &name))));
    if package.form == Form::Sources {
        sink.file("tsconfig.json".into(), fill(include_str!("../templates/tsconfig.json"), &[("mark", MARK)]));
    }
}

fn package_json(package: &Package, name: &str) -> Map<String, Value> {
    let mut entries = vec![
        ("//", json!(MARK)),
        ("name", json!(name)),
        ("version", json!(package.release.version)),
        ("description", json!(package.release.description())),
    ];
    entries.extend(package.release.license.as_ref().map(|license| ("license", json!(license))));
    entries.extend(package.release.repository.as_ref().map(|url| ("repository", json!({ "type": "git", "url": url }))));
    entries.extend(package.registry.as_ref().map(|url| ("publishConfig", json!({ "registry": url }))));
    entries.push(("type", json!("commonjs")));
    entries.extend(match package.form {
        Form::Compiled => vec![("main", json!("index.js")), ("types", json!("index.d.ts"))],
        Form::Sources => vec![
            ("main", json!("main.js")),
            ("types", json!("index.ts")),
            // Without this, a `.gitignore` that names `bin` would keep the build out of a tarball.
            ("files", json!(["bin", "main.js", "**/*.ts", "!node_modules"])),
            ("scripts", json!({ "build": "tsc", "prepare": "tsc" })),
            ("devDependencies", json!({ "typescript": "^4.7.0 || ^5.0.0" })),
        ],
    });
    entries.push(("dependencies", json!({ "@pulumi/kubernetes": "^4.23.0", "@pulumi/pulumi": "^3.142.0" })));
    if let Some(version) = &package.release.provider_version {
        entries.push(("pulumi", json!({ "resource": true, "name": "kubernetes", "version": version })));
    }
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
