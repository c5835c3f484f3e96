//! Finds the objects in a document that define Kinds, and hands each to its reader.

use crdsmith_diagnostic::{Diagnostic, codes};

use crate::crd::CrdReader;
use crate::defining::{self, CRD, DefiningKind};
use crate::fields::{Checked, Fields, MISSING_HELP};
use crate::yaml::Node;
use crate::{Keep, Parsed, Rank};

/// `list` is the List around the node. An API server omits `apiVersion` and `kind` from the items of a typed List.
pub(crate) fn collect(node: &Node<'_>, list: Option<&Node<'_>>, fields: Fields<'_>, keep: Keep, parsed: &mut Parsed) {
    if let Node::List(items) = node {
        return items.iter().for_each(|item| collect(item, list, fields, keep, parsed));
    }
    let outcome = match identify(node, list) {
        // A kustomize directive such as `$patch: delete`.
        _ if node.entry("$patch").is_some() => Ok(()),
        Some((defining, typed_list)) => read(defining, node, typed_list, fields, keep, parsed),
        None if is_list(node) => collect_items(node, fields, keep, parsed),
        None if defining::is_cut_in_first_lines(node) => Err(cut_short("the file ends within its first lines")),
        // kubectl writes a List's `kind` last.
        None if node.entry("kind").is_none() && holds_definitions(node) => Err(cut_short("the List has no `kind`")),
        None => Ok(()),
    };
    if let Err(mut error) = outcome {
        error.location = error.location.take().or_else(|| fields.0.locate(node.position(fields.0)));
        parsed.problems.push(error.in_crd(node.get("metadata").text_at("name").map(str::to_owned)).into());
    }
}

/// What kind of definition the node is, and its List if the node takes its Kind from there.
fn identify<'n>(node: &Node<'_>, list: Option<&'n Node<'n>>) -> Option<(&'static DefiningKind, Option<&'n Node<'n>>)> {
    let api_version = |object: &Node<'_>| object.text_at("apiVersion").unwrap_or_default().to_owned();
    let typed_list = list.and_then(|list| {
        let item_kind = match list.text_at("kind") {
            Some(kind) => kind.strip_suffix("List")?,
            None => api_version(list).starts_with(CRD.group).then_some(CRD.kind)?,
        };
        Some((defining::find(&api_version(list), item_kind)?, Some(list)))
    });
    match (node.entry("kind"), typed_list) {
        (None, Some(_)) => typed_list,
        (None, None) => {
            (api_version(node).starts_with(CRD.group) && node.entry("items").is_none()).then_some((&CRD, None))
        }
        (Some(kind), Some((defining, _))) if kind.value.as_text() == Some(defining.kind) => typed_list,
        (Some(kind), _) => Some((defining::find(&api_version(node), kind.value.as_text()?)?, None)),
    }
}

fn read(
    defining: &DefiningKind,
    node: &Node<'_>,
    list: Option<&Node<'_>>,
    fields: Fields<'_>,
    keep: Keep,
    parsed: &mut Parsed,
) -> Checked<()> {
    fields.check_keys(node.entries())?;
    let Some(derive) = defining.derive else {
        return CrdReader::new(node, list, fields, keep, Rank::Crd)?.read_versions(parsed);
    };
    let api_version = list.unwrap_or(node).text_at("apiVersion").unwrap_or_default();
    let mut warnings = Vec::new();
    let crds = derive(node, api_version.trim_start_matches(defining.group), fields, &mut warnings)?;
    parsed.problems.extend(warnings.into_iter().map(Into::into));
    crds.iter().try_for_each(|crd| CrdReader::new(crd, None, fields, keep, Rank::Derived)?.read_versions(parsed))
}

fn is_list(node: &Node<'_>) -> bool {
    let item_kind = node.text_at("kind").and_then(|kind| kind.strip_suffix("List"));
    item_kind.is_some_and(|kind| kind.is_empty() || defining::is_kind(kind))
}

fn collect_items(list: &Node<'_>, fields: Fields<'_>, keep: Keep, parsed: &mut Parsed) -> Checked<()> {
    fields.check_keys(list.entries())?;
    let items = list.entry("items").map_or(Ok(&[][..]), |items| fields.list(items))?;
    items.iter().for_each(|item| collect(item, Some(list), fields, keep, parsed));
    Ok(())
}

fn holds_definitions(list: &Node<'_>) -> bool {
    list.entry("apiVersion").is_some()
        && list.get("items").items().iter().any(|item| identify(item, Some(list)).is_some())
}

fn cut_short(message: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(codes::MISSING_FIELD, message, MISSING_HELP))
}
