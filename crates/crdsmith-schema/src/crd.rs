//! Finds the CRDs in a document, and makes a definition of each of their versions.

use crate::Parsed;
use crate::definition::{Aside, Definition, Form, Located, Origin, Rank};
use crate::lower::{self, Checked, Typed};
use crate::names::{Group, Gvk, Kind, Version};
use crate::node::{Entry, Node};
use crate::problem::{Problem, Text};
use crate::schema::Schema;

const CRD: &str = "CustomResourceDefinition";
const API_GROUP: &str = "apiextensions.k8s.io/";

pub(crate) fn collect(document: &Node<'_>, text: &Text<'_>, parsed: &mut Parsed) {
    visit(document, None, Typed(text), parsed);
}

/// `list` is the `CustomResourceDefinitionList` around the node: the API server omits `kind` from the items of one.
fn visit(node: &Node<'_>, list: Option<&Node<'_>>, typed: Typed<'_>, parsed: &mut Parsed) {
    if let Node::List(items) = node {
        return items.iter().for_each(|item| visit(item, list, typed, parsed));
    }
    let says = |key: &str, holds: fn(&str) -> bool| {
        node.entries().iter().any(|entry| entry.key == key && entry.value.as_text().is_some_and(holds))
    };
    let is_list = says("kind", |kind| kind == "List" || kind.strip_suffix("List") == Some(CRD));
    let is_crd = says("kind", |kind| kind == CRD)
        || (node.entry("kind").is_none() && (list.is_some() || says("apiVersion", |api| api.starts_with(API_GROUP))));
    if !is_list && !is_crd {
        return;
    }
    let name = node.entry("metadata").and_then(|metadata| metadata.value.text_at("name"));
    let outcome = typed.distinct(node.entries(), "put a `---` line between two objects").and_then(|_| {
        if is_crd {
            return Crd::read(node, list, name, typed)?.versions(parsed);
        }
        let items = node.entry("items").map_or(Ok(&[][..]), |items| typed.list(items))?;
        let list = (node.text_at("kind") != Some("List")).then_some(node);
        items.iter().for_each(|item| visit(item, list, typed, parsed));
        Ok(())
    });
    if let Err(mut problem) = outcome {
        problem.crd = name.map(str::to_owned);
        problem.place = problem.place.take().or_else(|| typed.0.place_of(&node.entries().first()?.key));
        parsed.problems.push(*problem);
    }
}

struct Crd<'n, 'a> {
    typed: Typed<'n>,
    name: String,
    spec: &'n Entry<'a>,
    group: Group,
    kind: Kind,
    list_kind: Box<str>,
    prunes: bool,
}

impl<'n, 'a> Crd<'n, 'a> {
    fn read(node: &'n Node<'a>, list: Option<&Node<'_>>, name: Option<&str>, typed: Typed<'n>) -> Checked<Self> {
        if list.is_none() {
            child(typed, node, None, "kind")?;
        }
        let api_version = child(typed, list.unwrap_or(node), None, "apiVersion")?;
        let legacy = match typed.text(api_version)?.strip_prefix(API_GROUP) {
            Some("v1") => false,
            Some("v1beta1") => true,
            _ => {
                let message = format!("{} is not an apiVersion of {CRD}", api_version.value);
                return Err(typed.error(message, format!("use {API_GROUP}v1"), api_version));
            }
        };
        let spec = child(typed, node, None, "spec")?;
        let names = field(typed, spec, "names")?;
        let group = checked_name(typed, field(typed, spec, "group")?, Group::new, GROUP_RULE)?;
        let kind = checked_name(typed, field(typed, names, "kind")?, Kind::new, KIND_RULE)?;
        let list_kind = match names.value.entry("listKind").filter(|entry| entry.value.as_text() != Some("")) {
            Some(entry) => (*checked_name(typed, entry, Kind::new, KIND_RULE)?).into(),
            None => Definition::default_list_kind(&kind),
        };
        let prunes = !spec.value.entry("preserveUnknownFields").map_or(Ok(legacy), |entry| typed.flag(entry))?;
        let name = name.map_or_else(|| format!("{kind}.{group}"), str::to_owned);
        Ok(Self { typed, name, spec, group, kind, list_kind, prunes })
    }

    fn versions(&self, parsed: &mut Parsed) -> Checked<()> {
        let typed = self.typed;
        if let Some(versions) = self.spec.value.entry("versions")
            && let entries @ [_, ..] = typed.list(versions)?
        {
            return entries.iter().try_for_each(|version| {
                typed.mapping_in(versions, version)?;
                self.version(child(typed, version, Some(versions), "name")?, version, parsed)
            });
        }
        match self.spec.value.entry("version") {
            Some(name) => self.version(name, &Node::Null, parsed),
            None => Err(typed.error("the CRD has no `versions`", MISSING_HELP, self.spec)),
        }
    }

    /// A fault in a version's schema is confined to that version, so that excluding it helps.
    fn version(&self, name: &Entry<'_>, version: &Node<'_>, parsed: &mut Parsed) -> Checked<()> {
        let number = checked_name(self.typed, name, Version::new, VERSION_RULE)?;
        let gvk = Gvk { group: self.group.clone(), version: number, kind: self.kind.clone() };
        let place = self.typed.0.place_of(&name.key);
        let problems = match self.definition(gvk.clone(), version) {
            Ok((definition, root, warnings)) => {
                let origin =
                    Origin { crd: self.name.clone(), place: place.clone(), root_properties: self.places(root) };
                let digest = definition.digest();
                parsed.definitions.push(Located { digest, definition, origin, rank: Rank::Crd, uses: Vec::new() });
                warnings
            }
            Err(problem) => vec![*problem],
        };
        parsed.problems.extend(problems.into_iter().map(|problem| Problem {
            crd: Some(self.name.clone()),
            gvk: Some(gvk.clone()),
            place: problem.place.or_else(|| place.clone()),
            ..problem
        }));
        Ok(())
    }

    fn definition<'v>(&self, gvk: Gvk, version: &'v Node<'v>) -> Checked<(Definition, &'v Node<'v>, Vec<Problem>)>
    where
        'n: 'v,
    {
        let typed = self.typed;
        let flag = |key: &str, default: bool| version.entry(key).map_or(Ok(default), |entry| typed.flag(entry));
        let warning = version.entry("deprecationWarning").map(|entry| typed.prose(entry)).transpose()?;
        let root = match version.entry("schema").or_else(|| self.spec.value.entry("validation")) {
            Some(holder) if !typed.mapping(holder)?.is_empty() => Some(field(typed, holder, "openAPIV3Schema")?),
            _ => None,
        };
        let (mut schema, warnings) = match root {
            Some(root) => lower::root(typed, root, None)?,
            None => (Schema::default(), Vec::new()),
        };
        schema.preserves_unknown |= root.is_none() || !self.prunes;
        let definition = Definition {
            gvk,
            form: Form::Crd,
            list_kind: self.list_kind.clone(),
            namespaced: Aside(self.spec.value.text_at("scope").map(|scope| scope != "Cluster")),
            served: flag("served", true)?,
            deprecation: flag("deprecated", false)?.then(|| warning.unwrap_or_default()),
            schema,
        };
        Ok((definition, root.map_or(&Node::Null, |root| &root.value), warnings))
    }

    fn places(&self, root: &Node<'_>) -> Vec<(String, crate::Place)> {
        let properties = root.entry("properties").map_or(&[][..], |entry| entry.value.entries());
        properties
            .iter()
            .filter(|entry| !matches!(&*entry.key, "apiVersion" | "kind" | "metadata" | "spec" | "status"))
            .filter_map(|entry| Some((entry.key.to_string(), self.typed.0.place_of(&entry.key)?)))
            .collect()
    }
}

const MISSING_HELP: &str = "add it, or check the indentation and that the file is not cut short";
const GROUP_RULE: &str = "a group is lowercase letters, digits and hyphens, in labels joined by dots";
const KIND_RULE: &str = "a Kind is a letter, then up to 62 letters, digits and hyphens";
const VERSION_RULE: &str = "a version is a lowercase letter, then up to 62 lowercase letters, digits and hyphens";

/// A required entry of the mapping that `holder` holds.
fn field<'n, 'a>(typed: Typed<'_>, holder: &'n Entry<'a>, key: &str) -> Checked<&'n Entry<'a>> {
    typed.mapping(holder)?;
    child(typed, &holder.value, Some(holder), key)
}

fn child<'n, 'a>(
    typed: Typed<'_>,
    node: &'n Node<'a>,
    holder: Option<&Entry<'_>>,
    key: &str,
) -> Checked<&'n Entry<'a>> {
    node.entry(key).ok_or_else(|| match holder {
        Some(holder) => typed.error(format!("`{}` has no `{key}`", holder.key), MISSING_HELP, holder),
        None => Problem::error(format!("the CRD has no `{key}`"), MISSING_HELP, None),
    })
}

fn checked_name<T>(typed: Typed<'_>, entry: &Entry<'_>, new: fn(&str) -> Option<T>, rule: &str) -> Checked<T> {
    let invalid = || typed.error(format!("{} is not a valid `{}`", entry.value, entry.key), rule, entry);
    new(typed.text(entry)?).ok_or_else(invalid)
}
