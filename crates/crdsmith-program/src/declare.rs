//! Makes one object a declaration: finds its class, checks it, and fits it to the language.

use crdsmith_diagnostic::{Diagnostic, codes};
use crdsmith_model::Role;
use serde_json::Value as Json;

use crate::adapt::{self, kept_untyped};
use crate::check::check;
use crate::object::Object;
use crate::path::{Finding, Path};
use crate::program::{Declaration, Printer, ResourceClass};
use crate::rule::{Accepts, Owner, Rule};
use crate::sdk::Sdk;
use crate::value::{Class, Data, Shape, Value};
use crate::{Converter, official};

const SECRET_FIELDS: [&str; 2] = ["data", "stringData"];

/// An object with its class.
struct Typed<'a> {
    class: ResourceClass<'a>,
    body: Value<'a>,
    findings: Vec<Finding>,
    is_cluster_scoped: bool,
    is_deprecated: bool,
}

pub(crate) fn declare<'a>(
    converter: &Converter<'a>,
    object: Object<'_>,
    name: String,
    depends_on: Vec<usize>,
) -> (Declaration<'a>, Vec<Finding>) {
    let generated = converter.sdks.iter().find_map(|sdk| with_generated_class(sdk, object));
    let mut typed =
        generated.or_else(|| with_official_class(object)).unwrap_or_else(|| of_other_kind(converter, object));
    if !typed.findings.iter().any(|finding| finding.diagnostic.is_error()) {
        typed = adapted(typed, object, converter.printer);
    }
    let Typed { class, body, mut findings, is_cluster_scoped, is_deprecated } = typed;

    let import_id = converter.imports_objects.then(|| import_id(object, is_cluster_scoped, &mut findings)).flatten();
    if !converter.imports_objects {
        findings.extend(warning_about_generated_name(object));
    }
    let api_version = object.document.value["apiVersion"].as_str().unwrap_or_default().to_owned();
    let kind = object.gvk.kind.to_string();
    let mut declaration = Declaration { name, api_version, kind, class, body, import_id, depends_on, is_deprecated };
    if object.is_secret() {
        mark_secrets(&mut declaration, &mut findings);
    }
    (declaration, findings)
}

fn adapted<'a>(mut typed: Typed<'a>, object: Object<'_>, printer: &Printer) -> Typed<'a> {
    adapt::remove_unsendable(&mut typed.body, printer, &mut typed.findings);
    let Some(warning) = adapt::obstacle_in(&typed.body, printer) else { return typed };
    typed.findings.push(warning);
    let keeps_status = typed.body.entries().iter().any(|entry| entry.key == "status");
    let mut body = untyped(Json::Object(object.written_fields(keeps_status))).body;
    // What this removes has been reported above.
    adapt::remove_unsendable(&mut body, printer, &mut Vec::new());
    Typed { class: ResourceClass::Untyped, body, is_deprecated: false, ..typed }
}

fn with_generated_class<'a>(sdk: &'a Sdk<'a>, object: Object<'_>) -> Option<Typed<'a>> {
    let (api, resource) = sdk.resource(object.gvk)?;
    let definition = sdk.definition(object.gvk)?;
    let symbols = sdk.symbols.resources.get(&(object.gvk.clone(), Role::Plain))?;
    let is_cluster_scoped = definition.namespaced.0 == Some(false);
    let fields = object.written_fields(!definition.has_status_subresource);

    // An SDK takes an undeclared `spec` or `status` to be a map, though the API server takes any value there.
    let is_no_map = |key: &&str| fields.get(*key).is_some_and(|value| !value.is_object() && !value.is_null());
    let mut undeclared = ["spec", "status"].into_iter().filter(|key| definition.schema.property(key).is_none());
    if let Some(key) = undeclared.find(is_no_map).filter(|_| api[resource.body].open) {
        let mut typed = untyped(Json::Object(fields));
        let warning = kept_untyped(&format!("the SDK takes only a mapping for `{key}`"), "declare its type in the CRD");
        typed.findings.push(Path::default().key(key).finding(warning));
        return Some(Typed { is_cluster_scoped, ..typed });
    }

    let shape = Shape::Object(Class::Generated(&symbols.args));
    let rule = Rule::new(shape, Accepts::Object(Owner::Generated(sdk, api, resource.body)));
    let (body, mut findings) = check(&Json::Object(fields), &rule);
    if let Some(reason) = &resource.deprecation {
        let warning = Diagnostic::warning(codes::DEPRECATED_KIND, reason, "move the object to another version");
        findings.push(Path::default().key("apiVersion").finding(warning));
    }
    let (class, is_deprecated) = (ResourceClass::Generated(sdk, symbols), resource.deprecation.is_some());
    Some(Typed { class, body, findings, is_cluster_scoped, is_deprecated })
}

/// The table of official classes may be older than the cluster, so an object that does not fit is no error.
fn with_official_class<'a>(object: Object<'_>) -> Option<Typed<'a>> {
    let found = official::kind(object.gvk)?;
    let is_cluster_scoped = found.is_cluster_scoped;
    let fields = Json::Object(object.written_fields(false));
    let (body, findings) = check(&fields, &Rule::official(found));
    let Some(Finding { path, diagnostic }) = findings.iter().find(|finding| finding.diagnostic.is_error()) else {
        return Some(Typed {
            class: ResourceClass::Official(found),
            body,
            findings,
            is_cluster_scoped,
            is_deprecated: false,
        });
    };
    let mut typed = untyped(fields);
    if typed.findings.iter().all(|finding| !finding.diagnostic.is_error()) {
        typed.findings.push(path.finding(kept_untyped(&diagnostic.message, &diagnostic.help)));
    }
    Some(Typed { is_cluster_scoped, ..typed })
}

fn of_other_kind<'a>(converter: &Converter<'_>, object: Object<'_>) -> Typed<'a> {
    // Every built-in Kind with a status has the subresource. Of an unknown Kind, nothing is known.
    let is_built_in = official::is_built_in(object.gvk);
    let mut typed = untyped(Json::Object(object.written_fields(!is_built_in)));
    if !is_built_in {
        let message = format!("no SDK has the Kind {}, so this object is kept untyped", object.gvk);
        let warning = Diagnostic::warning(codes::KIND_WITHOUT_SDK, message, (converter.advice_for_unknown)(object.gvk));
        typed.findings.push(Path::default().key("kind").finding(warning));
    }
    typed
}

fn untyped<'a>(fields: Json) -> Typed<'a> {
    let (body, findings) = check(&fields, &Rule::new(Shape::Any, Accepts::Object(Owner::Untyped)));
    Typed { class: ResourceClass::Untyped, body, findings, is_cluster_scoped: false, is_deprecated: false }
}

/// The provider's ID of the live object: `namespace/name`, or the name alone.
fn import_id(object: Object<'_>, is_cluster_scoped: bool, findings: &mut Vec<Finding>) -> Option<String> {
    let Some(name) = object.metadata("name") else {
        let message = "this object has no `metadata.name`, so `--import` cannot find it";
        let error = Diagnostic::error(codes::NO_NAME_TO_IMPORT, message, "give it the name of the live object");
        findings.push(Path::default().key("metadata").finding(error));
        return None;
    };
    Some(match object.metadata("namespace") {
        Some(namespace) if !is_cluster_scoped => format!("{namespace}/{name}"),
        _ => name.to_owned(),
    })
}

fn warning_about_generated_name(object: Object<'_>) -> Option<Finding> {
    object.metadata("generateName").filter(|_| object.metadata("name").is_none())?;
    let message = "Pulumi's provider refuses `generateName` under server-side apply, which is its default";
    let help = "remove `generateName`, so that Pulumi adds a random suffix to the resource's name; or run \
                `pulumi config set kubernetes:enableServerSideApply false`";
    let warning = Diagnostic::warning(codes::GENERATED_NAME, message, help);
    Some(Path::default().key("metadata").key("generateName").finding(warning))
}

/// A generated class marks these fields itself.
fn mark_secrets(declaration: &mut Declaration<'_>, findings: &mut Vec<Finding>) {
    let Data::Entries(entries) = &mut declaration.body.data else { return };
    for entry in entries.iter_mut().filter(|entry| SECRET_FIELDS.contains(&entry.key.as_str())) {
        if entry.value.children().next().is_some() {
            entry.value.is_secret = !matches!(declaration.class, ResourceClass::Generated(..));
            let message = "Pulumi will encrypt this Secret's values in its state, but they now stand in source code";
            let help = "move them to `pulumi config set --secret` before you commit the program";
            findings.push(entry.value.path.finding(Diagnostic::warning(codes::SECRET_IN_SOURCE, message, help)));
        }
    }
}
