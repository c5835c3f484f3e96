//! No two source files of the engine import each other, directly or through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path below the crate, such as `["stages", "stale"]`. That of `lib.rs` is empty.
type ModulePath = Vec<String>;

/// For each module, the modules that it names.
type Imports = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

#[test]
fn no_two_files_import_each_other() {
    let source_folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&source_folder).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let relative = entry.path().strip_prefix(&source_folder).unwrap().to_str().unwrap().replace('\\', "/");
        if relative.ends_with(".rs") {
            files.insert(relative, fs::read_to_string(entry.path()).unwrap());
        }
    }
    let imports = imports_of(&files);
    assert!(imports[&module_path("output_run.rs")].contains(&module_path("stages/stale.rs")));
    assert_eq!(modules_in_cycles(&imports), [""; 0], "import each item from the module that defines it");
}

#[test]
fn a_cycle_is_found_however_its_paths_are_written() {
    let cycles = |files: &[(&str, &str)]| {
        let files = files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect();
        modules_in_cycles(&imports_of(&files))
    };
    let through_the_root = [("lib.rs", "mod a; pub use a::A;"), ("a.rs", "use crate::{B, C};")];
    assert_eq!(cycles(&through_the_root), ["crate", "crate::a"]);
    let through_a_parent = [("a/mod.rs", "mod b; fn f() { b::g() }"), ("a/b.rs", "use super::f;")];
    assert_eq!(cycles(&through_a_parent), ["crate::a", "crate::a::b"]);
    let indirect =
        [("a.rs", "use crate::{b::{self, B}};"), ("b.rs", "fn f(_: crate::c::C) {}"), ("c.rs", "use crate::a;")];
    assert_eq!(cycles(&indirect), ["crate::a", "crate::b", "crate::c"]);
    let only_in_a_comment = [("a.rs", "use crate::b::B;"), ("b.rs", "/// See [`crate::a::A`].")];
    assert_eq!(cycles(&only_in_a_comment), [""; 0]);
}

/// `files` has each file's text by its path below `src`.
fn imports_of(files: &BTreeMap<String, String>) -> Imports {
    let modules: BTreeSet<_> = files.keys().map(|path| module_path(path)).collect();
    let mut imports = Imports::new();
    for (file, text) in files {
        let importer = module_path(file);
        let named = paths_in(text).into_iter().filter_map(|path| resolve(&path, &importer, &modules));
        imports.insert(importer.clone(), named.filter(|module| *module != importer).collect());
    }
    imports
}

fn module_path(file: &str) -> ModulePath {
    let parts = file.trim_end_matches(".rs").split('/');
    parts.filter(|part| !matches!(*part, "lib" | "mod")).map(str::to_owned).collect()
}

/// Every path of two or more segments, outside comments and unit tests. `a::{b, c}` gives `a::b` and `a::c`.
fn paths_in(text: &str) -> Vec<Vec<String>> {
    let without_tests = text.split("\nmod tests {").next().unwrap();
    let lines = without_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join(" ");

    let mut paths = Vec::new();
    // For each open brace, the path before it, such as `a::`. A block's brace has an empty path.
    let mut prefixes = vec![String::new()];
    for piece in code.split_inclusive(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | ':' | '*')) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | ':' | '*'));
        let path = format!("{}{word}", prefixes.last().map_or("", String::as_str));
        if path.contains("::") && !path.ends_with("::") {
            paths.push(path.split("::").map(str::to_owned).collect());
        }
        if piece.ends_with('{') {
            prefixes.push(if word.ends_with("::") { path } else { String::new() });
        } else if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// The innermost module of the crate that a path in `importer` leads through.
fn resolve(path: &[String], importer: &ModulePath, modules: &BTreeSet<ModulePath>) -> Option<ModulePath> {
    let mut absolute = importer.clone();
    for segment in path {
        match segment.as_str() {
            "crate" => absolute.clear(),
            "super" => _ = absolute.pop(),
            "self" => {}
            name => absolute.push(name.to_owned()),
        }
    }
    (0..=absolute.len()).rev().map(|length| absolute[..length].to_vec()).find(|prefix| modules.contains(prefix))
}

fn modules_in_cycles(imports: &Imports) -> Vec<String> {
    let reaches_itself = |start: &ModulePath| {
        let mut reached = BTreeSet::new();
        let mut pending = vec![start];
        while let Some(module) = pending.pop() {
            pending.extend(imports[module].iter().filter(|&imported| reached.insert(imported)));
        }
        reached.contains(start)
    };
    let name = |module: &ModulePath| [&["crate".to_owned()], &module[..]].concat().join("::");
    imports.keys().filter(|module| reaches_itself(module)).map(name).collect()
}
