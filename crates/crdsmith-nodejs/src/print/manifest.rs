//! Prints `package.json`, `tsconfig.json`, `.gitignore` and the README.

use crdsmith_emit::{MARK, Sink, fill};
use serde_json::{Map, Value, json};

use super::source::Form;
use crate::Package;

pub(crate) fn write(package: &Package, sink: &mut dyn Sink) {
    let name = package.npm_name();
    let readme = fill(include_str!("../templates/README.md"), &[("mark", MARK), ("name", &name)]);
    sink.file("README.md".into(), readme);
    sink.file("package.json".into(), format!("{:#}\n", Value::Object(package_json(package, &name))));
    let ignored = match package.form {
        Form::Sources => include_str!("../templates/sources.gitignore"),
        Form::Compiled => include_str!("../templates/compiled.gitignore"),
    };
    sink.file(".gitignore".into(), fill(ignored, &[("mark", MARK)]));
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
        Form::Compiled => vec![
            ("main", json!("index.js")),
            ("types", json!("index.d.ts")),
            // Without this, npm warns on each install that it goes by `.gitignore`.
            ("files", json!(["**/*", "!*.tgz", "!node_modules"])),
        ],
        Form::Sources => vec![
            ("main", json!("main.js")),
            ("types", json!("index.ts")),
            // Without this, `.gitignore` would keep the build out of a tarball.
            ("files", json!(["bin", "**/*.js", "**/*.ts", "!node_modules"])),
            ("scripts", json!({ "build": "node build-package.js", "prepare": "node build-package.js" })),
            // The upper bound is that of `@pulumi/pulumi`. A lower one would hold back the project's own TypeScript.
            ("devDependencies", json!({ "typescript": ">=4.7.0 <7" })),
        ],
    });
    // As peers these are the project's own copies. As dependencies they are also installed for a project that lacks them.
    let pulumi_packages = json!({ "@pulumi/kubernetes": "^4.23.0", "@pulumi/pulumi": "^3.142.0" });
    entries.extend([("dependencies", pulumi_packages.clone()), ("peerDependencies", pulumi_packages)]);
    if let Some(version) = &package.release.provider_version {
        entries.push(("pulumi", json!({ "resource": true, "name": "kubernetes", "version": version })));
    }
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
