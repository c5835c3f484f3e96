//! A synthetic catalog with the proportions of real catalogs: sizes that vary a hundredfold, long descriptions, and
//! most objects having the same shape as another object.

use std::path::PathBuf;

const GROUPS: usize = 60;
const WORDS: [&str; 8] = ["replica", "storage", "policy", "target", "window", "secret", "route", "limit"];

pub fn files() -> Vec<(PathBuf, Vec<u8>)> {
    let kinds = (0..GROUPS).flat_map(|group| (0..=group % 7).map(move |kind| (group, kind)));
    kinds.map(|(group, kind)| (format!("group{group}/kind{kind}.yaml").into(), crd(group, kind).into_bytes())).collect()
}

/// The size of a synthetic catalog, in each dimension in which input can grow.
#[derive(Clone, Copy)]
pub struct Size {
    /// API groups.
    pub groups: usize,
    /// Kinds in each group.
    pub kinds: usize,
    /// Trees of objects in each Kind.
    pub width: usize,
}

/// CRDs of the given size. Each tree has a unique property, so that it needs a type of its own and not just an alias.
pub fn of_size(Size { groups, kinds, width }: Size) -> Vec<(PathBuf, Vec<u8>)> {
    let file = |group, kind| {
        let mut text = header(group, kind) + "  - name: v1\n    schema:\n      openAPIV3Schema:\n        properties:\n";
        text += "          spec:\n            properties:\n";
        for tree in 0..width {
            text += &format!("              tree{tree}:\n");
            object(&mut text, 16, 2, kind + tree);
            text += &format!("                  own{kind}x{tree}:\n                    type: string\n");
        }
        (format!("group{group}/kind{kind}.yaml").into(), text.into_bytes())
    };
    (0..groups).flat_map(|group| (0..kinds).map(move |kind| file(group, kind))).collect()
}

fn header(group: usize, kind: usize) -> String {
    format!(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: kind{kind}s\n\
         spec:\n  group: group{group}.example.com\n  names:\n    kind: Kind{kind}\n  versions:\n"
    )
}

fn crd(group: usize, kind: usize) -> String {
    let mut text = header(group, kind);
    for version in &["v1", "v1beta1"][..=kind % 2] {
        text += &format!("  - name: {version}\n    schema:\n      openAPIV3Schema:\n        type: object\n");
        text += "        properties:\n          spec:\n";
        object(&mut text, 12, 1 + (group + kind) % 4, group + kind);
    }
    text
}

fn object(text: &mut String, indent: usize, depth: usize, seed: usize) {
    let pad = " ".repeat(indent);
    *text += &format!("{pad}type: object\n{pad}properties:\n");
    for (index, word) in WORDS.iter().enumerate() {
        let other = WORDS[(seed + index) % WORDS.len()];
        *text += &format!(
            "{pad}  {word}:\n{pad}    description: |-\n{pad}      The {word} that applies to each {other}.\n\
             {pad}      If it is not set, the controller takes the one of the enclosing {other}.\n"
        );
        if depth > 0 && index < 3 {
            object(text, indent + 4, depth - 1, seed * 3 + index);
        } else {
            *text += &format!("{pad}    type: {}\n", ["string", "integer", "boolean"][index % 3]);
        }
    }
}
