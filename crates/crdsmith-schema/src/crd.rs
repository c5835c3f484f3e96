//! Makes a definition of each version of a CRD.

use std::sync::Arc;

use crdsmith_diagnostic::{Diagnostic, Location, codes};

use crate::defining::CRD;
use crate::definition::{Definition, Form, Located, Origin, Rank, Unhashed};
use crate::enforced::{Enforced, EnforcedSchema, Subresources, sorted};
use crate::fields::{Checked, Fields, MISSING_HELP};
use crate::names::{Group, Gvk, Kind, Version};
use crate::parsed::{Keep, Parsed, Problem};
use crate::schema::Schema;
use crate::yaml::{Entry, Node};
use crate::{Crd, CrdOutline, Document, Whole, projection};

const GROUP_RULE: &str = "a group is lowercase letters, digits and hyphens, in labels joined by dots";
const KIND_RULE: &str = "a Kind is a letter, then up to 62 letters, digits and hyphens";
const VERSION_RULE: &str = "a version is a lowercase letter, then up to 62 lowercase letters, digits and hyphens";

/// What the versions of one CRD have in common.
pub(crate) struct CrdReader<'n> {
    fields: Fields<'n>,
    name: String,
    spec: &'n Entry<'n>,
    group: Group,
    kind: Kind,
    list_kind: Box<str>,
    preserves_unknown_fields: bool,
    rank: Rank,
    /// Present unless the CRD is derived from another object.
    outline: Option<CrdOutline>,
    /// Present if the caller wants the lossless form.
    whole: Option<Arc<Crd>>,
}

impl<'n> CrdReader<'n> {
    /// `list` is the `CustomResourceDefinitionList` around the CRD, which stands in for its `apiVersion` and `kind`.
    pub fn new(
        node: &'n Node<'n>,
        list: Option<&Node<'_>>,
        fields: Fields<'n>,
        keep: Keep,
        rank: Rank,
    ) -> Checked<Self> {
        if list.is_none() {
            top_level(node, "kind")?;
        }
        let api_version = top_level(list.unwrap_or(node), "apiVersion")?;
        let is_v1beta1 = match fields.text(api_version)?.strip_prefix(CRD.group) {
            Some("v1") => false,
            Some("v1beta1") => true,
            _ => {
                let message = format!("{} is not an apiVersion of {}", api_version.value, CRD.kind);
                return Err(fields.invalid(message, format!("use {}v1", CRD.group), api_version));
            }
        };
        let spec = fields.essential(None, node, "spec")?;
        let names = fields.essential(Some(spec), &spec.value, "names")?;
        let group = checked_name(fields, fields.essential(Some(spec), &spec.value, "group")?, Group::new, GROUP_RULE)?;
        let kind = checked_name(fields, fields.essential(Some(names), &names.value, "kind")?, Kind::new, KIND_RULE)?;
        let list_kind = match names.value.entry("listKind").filter(|entry| entry.value.as_text() != Some("")) {
            Some(entry) => (*checked_name(fields, entry, Kind::new, KIND_RULE)?).into(),
            None => Definition::default_list_kind(&kind),
        };
        let preserves_unknown_fields = fields.flag_or(&spec.value, "preserveUnknownFields", is_v1beta1)?;
        let name = node.get("metadata").text_at("name").map_or_else(|| format!("{kind}.{group}"), str::to_owned);
        let whole = (keep == Keep::Whole).then(|| Arc::new(Crd { document: Document::new(node, list, fields.0) }));
        let outline = (rank == Rank::Crd).then(|| CrdOutline::new(node, is_v1beta1));
        Ok(Self { fields, name, spec, group, kind, list_kind, preserves_unknown_fields, rank, outline, whole })
    }

    pub fn read_versions(&self, parsed: &mut Parsed) -> Checked<()> {
        if let Some(versions) = self.spec.value.entry("versions")
            && let listed @ [_, ..] = self.fields.list(versions)?
        {
            for (index, version) in listed.iter().enumerate() {
                self.read_version(self.fields.required_in(versions, version, "name")?, version, index == 0, parsed)?;
            }
            return Ok(());
        }
        let Some(name) = self.spec.value.entry("version") else {
            let error = Diagnostic::error(codes::INCOMPLETE_DEFINITION, "the CRD has no `versions`", MISSING_HELP);
            return Err(Box::new(error.at(self.fields.locate(self.spec))));
        };
        self.read_version(name, &Node::Null, true, parsed)
    }

    /// A fault in a version's schema is confined to that version, so that excluding the version helps.
    fn read_version(&self, name: &Entry<'_>, version: &Node<'_>, is_first: bool, parsed: &mut Parsed) -> Checked<()> {
        let version_name = checked_name(self.fields, name, Version::new, VERSION_RULE)?;
        let gvk = Gvk { group: self.group.clone(), version: version_name, kind: self.kind.clone() };
        let location = self.fields.locate(name);
        let mut diagnostics = match self.located(gvk.clone(), version, location.clone()) {
            Ok((located, warnings)) => {
                parsed.definitions.push(located);
                warnings
            }
            Err(error) => vec![*error],
        };
        if is_first {
            diagnostics.extend(self.warnings_about_names());
        }
        for mut diagnostic in diagnostics {
            diagnostic.location = diagnostic.location.take().or_else(|| location.clone());
            parsed.problems.push(Problem { diagnostic: diagnostic.in_crd(self.name.clone()), gvk: Some(gvk.clone()) });
        }
        Ok(())
    }

    /// Names that an API server refuses, but that an SDK can still be made for.
    fn warnings_about_names(&self) -> Vec<Diagnostic> {
        let spec = &self.spec.value;
        let warning = |message: String, help: &str, entry: Option<&Entry<'_>>| {
            Diagnostic::warning(codes::REFUSED_NAME, message, help)
                .at(entry.and_then(|entry| self.fields.locate(entry)))
        };
        let mut warnings = Vec::new();
        if !self.group.contains('.') {
            let message = format!("an API server refuses the group `{}`, because it has no dot", self.group);
            warnings.push(warning(message, "use a domain name, such as `shop.example.com`", spec.entry("group")));
        }
        if *self.list_kind == *self.kind {
            let message = format!("an API server refuses the `listKind` {}, because it equals the `kind`", self.kind);
            warnings.push(warning(
                message,
                "remove `listKind`, or end it in `List`",
                spec.get("names").entry("listKind"),
            ));
        }
        warnings
    }

    fn located(&self, gvk: Gvk, version: &Node<'_>, location: Option<Location>) -> Checked<(Located, Vec<Diagnostic>)> {
        let fields = self.fields;
        let deprecation_warning = version.entry("deprecationWarning").map(|entry| fields.prose(entry)).transpose()?;
        let root = match version.entry("schema").or_else(|| self.spec.value.entry("validation")) {
            Some(holder) if !fields.mapping(holder)?.is_empty() => Some(fields.required(holder, "openAPIV3Schema")?),
            _ => None,
        };
        let (mut schema, warnings) = match root {
            Some(root) => projection::project(fields, root, None)?,
            None => (Schema::default(), Vec::new()),
        };
        schema.preserves_unknown |= root.is_none() || self.preserves_unknown_fields;
        let definition = Definition {
            gvk,
            form: Form::Crd,
            list_kind: self.list_kind.clone(),
            namespaced: Unhashed(self.spec.value.text_at("scope").map(|scope| scope != "Cluster")),
            has_status_subresource: self.setting(version, "subresources").entry("status").is_some(),
            served: fields.flag_or(version, "served", true)?,
            deprecation: fields.flag_or(version, "deprecated", false)?.then(|| deprecation_warning.unwrap_or_default()),
            schema,
        };
        let root = root.map(|entry| &entry.value);
        let enforced = self.enforced(&definition, version, root);
        let located = Located {
            digest: definition.digest(),
            enforced_digest: enforced.digest(),
            crd: self.outline.clone(),
            whole: self.whole.clone().map(|crd| Box::new(Whole { crd: Some(crd), enforced: enforced.to_value() })),
            origin: Origin { crd: self.name.clone(), location, root_properties: self.root_properties(root) },
            rank: self.rank,
            uses: Vec::new(),
            definition,
        };
        Ok((located, warnings))
    }

    fn enforced<'e>(
        &'e self,
        definition: &Definition,
        version: &'e Node<'e>,
        root: Option<&'e Node<'e>>,
    ) -> Enforced<'e> {
        let spec = &self.spec.value;
        let scale = self.setting(version, "subresources").entry("scale").map(|entry| &entry.value);
        let selectable_fields = self.setting(version, "selectableFields").items().iter();
        Enforced {
            plural: spec.get("names").text_at("plural"),
            list_kind: &self.list_kind,
            scope: spec.text_at("scope").or(Some("Namespaced")),
            served: definition.served,
            deprecated: definition.deprecation.is_some(),
            preserve_unknown_fields: self.preserves_unknown_fields,
            subresources: Subresources { status: definition.has_status_subresource, scale },
            selectable_fields: sorted(selectable_fields.filter_map(|field| field.text_at("jsonPath"))),
            schema: root.map(EnforcedSchema),
        }
    }

    /// A setting of a version. `v1beta1` lets `spec` hold it for all versions.
    fn setting<'e>(&'e self, version: &'e Node<'e>, key: &str) -> &'e Node<'e> {
        version.entry(key).map_or(self.spec.value.get(key), |entry| &entry.value)
    }

    fn root_properties(&self, root: Option<&Node<'_>>) -> Vec<(String, Location)> {
        let properties = root.map_or(&[][..], |root| root.get("properties").entries());
        properties
            .iter()
            .filter(|entry| !matches!(&*entry.key, "apiVersion" | "kind" | "metadata" | "spec" | "status"))
            .filter_map(|entry| Some((entry.key.to_string(), self.fields.locate(entry)?)))
            .collect()
    }
}

/// A required entry of the document itself.
fn top_level<'n, 'a>(node: &'n Node<'a>, key: &str) -> Checked<&'n Entry<'a>> {
    let missing = || Diagnostic::error(codes::MISSING_FIELD, format!("the CRD has no `{key}`"), MISSING_HELP);
    node.entry(key).ok_or_else(|| Box::new(missing()))
}

fn checked_name<T>(fields: Fields<'_>, entry: &Entry<'_>, new: fn(&str) -> Option<T>, rule: &str) -> Checked<T> {
    let invalid = || fields.invalid(format!("{} is not a valid `{}`", entry.value, entry.key), rule, entry);
    new(fields.text(entry)?).ok_or_else(invalid)
}
