//! The objects in manifests. A manifest is any source.

use std::collections::BTreeSet;
use std::sync::Arc;

use crdsmith_diagnostic::{Diagnostic, Location, codes};
use crdsmith_schema::{Document, Documents, Group, Gvk, Kind, Step, Version};
use crdsmith_sources::lock::Pins;
use crdsmith_sources::{Context, Input, Wanted};
use rayon::prelude::*;

use crate::engine::Engine;
use crate::options::{InvalidOptions, Package};
use crate::pipeline::source_context;
use crate::stages::loader;

const KUSTOMIZE_GROUP: &str = "kustomize.config.k8s.io";

/// What some manifests hold.
#[derive(Debug, Default)]
pub struct Manifests {
    /// In the order of the sources. The files of one source are in the order of their names.
    pub objects: Vec<Object>,
    /// What is wrong with the sources and their documents.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that may hold a Secret.
    files_with_secrets: BTreeSet<String>,
}

/// One Kubernetes object.
#[derive(Debug)]
pub struct Object {
    /// From `apiVersion` and `kind`. The group of `apiVersion: v1` is [`Group::CORE`].
    pub gvk: Gvk,
    /// The object as JSON, with its positions.
    pub document: Document,
    /// The name that messages use for the object's file.
    pub file: Arc<str>,
}

impl Object {
    /// Where a key or item is written, or else the nearest that exists.
    pub fn location(&self, path: &[Step<'_>]) -> Location {
        self.document.location(path).in_file(&self.file)
    }
}

impl Engine {
    /// Reads the objects in the sources of `manifests`. The package's other options have no effect.
    #[doc(hidden)]
    pub fn read_manifests(&mut self, manifests: &Package) -> Result<Manifests, InvalidOptions> {
        self.read_manifests_with(manifests, |_, _| None)
    }

    /// As [`Engine::read_manifests`]. `other_format` is offered each document that is no object, with the name of its
    /// file, and returns what the document holds if it knows the format.
    #[doc(hidden)]
    pub fn read_manifests_with(
        &mut self,
        manifests: &Package,
        other_format: impl Fn(&Document, &Arc<str>) -> Option<Manifests> + Sync,
    ) -> Result<Manifests, InvalidOptions> {
        self.in_pool(&mut Pins::new(), |pipeline| {
            let context = Context { wanted: Wanted::Objects, ..source_context(pipeline.settings, pipeline.store) };
            let mut all = Manifests::default();
            let inputs = find_inputs(manifests, &context, &mut all.diagnostics);
            let parts: Vec<_> = inputs.par_iter().map(|input| read_input(input, &other_format)).collect();
            parts.into_iter().for_each(|part| all.append(part));
            all
        })
    }
}

impl Manifests {
    /// The Kinds of the objects.
    pub fn kinds(&self) -> BTreeSet<Gvk> {
        self.objects.iter().map(|object| object.gvk.clone()).collect()
    }

    /// The error for manifests that were read well, and hold no object.
    pub fn error_if_empty(&self) -> Option<Diagnostic> {
        let is_empty = self.objects.is_empty() && !self.diagnostics.iter().any(Diagnostic::is_error);
        let help = "name files whose documents have an `apiVersion` and a `kind`";
        is_empty.then(|| Diagnostic::error(codes::NO_OBJECTS, "the manifests hold no object", help))
    }

    /// Takes the text of its line out of each diagnostic about a file that may hold a Secret. Such a line may be shown
    /// for a syntax error, or for another object on the same line of JSON.
    pub(crate) fn hide_secrets(&self, diagnostics: &mut [Diagnostic]) {
        for location in diagnostics.iter_mut().flat_map(|it| it.location.iter_mut().chain(&mut it.related)) {
            location.excerpt.take_if(|_| self.files_with_secrets.contains(&location.file));
        }
    }

    fn append(&mut self, mut later: Self) {
        self.files_with_secrets.append(&mut later.files_with_secrets);
        self.objects.append(&mut later.objects);
        self.diagnostics.append(&mut later.diagnostics);
    }
}

/// Each source is resolved on its own, which keeps the order in which the user named them.
fn find_inputs(manifests: &Package, context: &Context, diagnostics: &mut Vec<Diagnostic>) -> Vec<Input> {
    let mut sources_seen = BTreeSet::new();
    let requests = manifests.requests().into_iter().filter(|request| sources_seen.insert(request.text));
    let requests: Vec<_> = requests.map(|request| vec![request]).collect();

    let mut inputs = Vec::new();
    let mut names_seen = BTreeSet::new();
    for resolved in crdsmith_sources::resolve(&requests, &mut Pins::new(), context) {
        diagnostics.extend(resolved.failures);
        diagnostics.extend(resolved.warnings);
        inputs.extend(resolved.inputs.into_iter().filter(|input| names_seen.insert(input.name.clone())));
    }
    inputs
}

fn read_input(input: &Input, other_format: impl Fn(&Document, &Arc<str>) -> Option<Manifests>) -> Manifests {
    let bytes = match loader::read(input) {
        Ok(bytes) => bytes,
        Err(error) => return Manifests { diagnostics: vec![*error], ..Manifests::default() },
    };
    // A search also finds files such as `tsconfig.json`. Leaving out the zeros finds the word in UTF-16 too.
    let text = String::from_utf8_lossy(&bytes).replace('\0', "");
    if !input.is_named && !text.contains("apiVersion") {
        return Manifests::default();
    }

    let file: Arc<str> = input.name.as_str().into();
    let Documents { documents, diagnostics } = crdsmith_schema::read_documents(&bytes);
    let diagnostics = diagnostics.into_iter().map(|diagnostic| diagnostic.in_file(&file)).collect();
    let files_with_secrets = BTreeSet::from_iter(may_hold_secret(&text).then(|| input.name.clone()));
    let mut found = Manifests { objects: Vec::new(), diagnostics, files_with_secrets };
    for document in documents {
        match identify(&document) {
            Ok(gvk) if *gvk.group == *KUSTOMIZE_GROUP => {
                let message = "this configures kustomize and is no object of a cluster, so it is skipped";
                let help = "to read what it builds, name its folder as `kustomize:DIR`";
                let warning = Diagnostic::warning(codes::KUSTOMIZATION_SKIPPED, message, help);
                found.diagnostics.push(warning.at(document.location(&[Step::Key("kind")])).in_file(&file));
            }
            Ok(gvk) => found.objects.push(Object { gvk, document, file: Arc::clone(&file) }),
            Err(error) => match other_format(&document, &file) {
                Some(held) => found.append(held),
                None => found.diagnostics.push(error.in_file(&file)),
            },
        }
    }
    found
}

/// Whether the word `Secret` follows the word `kind`. This reads the text, since a broken file gives no objects.
fn may_hold_secret(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.clone().zip(words.skip(1)).any(|pair| pair == ("kind", "Secret"))
}

fn identify(document: &Document) -> Result<Gvk, Box<Diagnostic>> {
    let invalid = |key: &str| {
        let message = match &document.value[key] {
            serde_json::Value::Null => format!("this document has no `{key}`, so it is not a Kubernetes object"),
            value => format!("{value} is not a valid `{key}`"),
        };
        let help = "give the document an `apiVersion` such as `apps/v1`, and a `kind` such as `Deployment`";
        Box::new(Diagnostic::error(codes::NOT_AN_OBJECT, message, help).at(document.location(&[Step::Key(key)])))
    };
    let api_version = document.value["apiVersion"].as_str().unwrap_or_default();
    let (group, version) = api_version.split_once('/').unwrap_or((Group::CORE, api_version));
    let (group, version) = Group::new(group).zip(Version::new(version)).ok_or_else(|| invalid("apiVersion"))?;
    let kind = document.value["kind"].as_str().and_then(Kind::new).ok_or_else(|| invalid("kind"))?;
    Ok(Gvk { group, version, kind })
}
