//! Renders a chart with the values that reveal its CRDs.

use std::path::Path;

use crdsmith_engine::{Diagnostic, Listed, Package, SourceOptions};
use serde_yaml::Value;

use super::probe::Probe;
use super::repository::read_yaml;
use crate::scaffold::keys::FoundSource;

/// Many charts leave their CRDs out unless a value such as `crds.enabled` is set. This tries each value with `crd` in
/// its name, and keeps the values that make the chart render more CRDs.
pub fn with_most_crds(chart: &Path, probe: &mut Probe) -> Result<(FoundSource, Vec<Listed>), Box<Diagnostic>> {
    let text = format!("helm:{}", if chart == Path::new("") { Path::new(".") } else { chart }.display());
    let mut source = FoundSource { text: text.into(), helm_set: Vec::new() };
    let mut most = probe.list(&package_of(&source));
    let switches = switches_that_are_off(&read_yaml(&chart.join("values.yaml")));
    for switch in switches.iter().filter(|switch| is_about_crds(switch)) {
        source.helm_set.push(format!("{switch}=true"));
        match probe.list(&package_of(&source)) {
            Ok(more) if more.len() > most.as_ref().map_or(0, Vec::len) => most = Ok(more),
            _ => _ = source.helm_set.pop(),
        }
    }
    Ok((source, most?))
}

fn package_of(source: &FoundSource) -> Package {
    let mut options = SourceOptions::default();
    options.helm_set.clone_from(&source.helm_set);
    let mut package = Package::new([&source.text]);
    package.source_options.insert(source.text.clone(), options);
    package
}

fn is_about_crds(switch: &str) -> bool {
    ["crd", "customresource"].iter().any(|word| switch.to_lowercase().contains(word))
}

/// The paths, such as `crds.enabled`, of the chart's values that are `false`.
fn switches_that_are_off(values: &Value) -> Vec<String> {
    let entries = values.as_mapping().into_iter().flatten().filter_map(|(key, value)| Some((key.as_str()?, value)));
    let paths = entries.flat_map(|(key, value)| match value {
        Value::Bool(false) => vec![key.to_owned()],
        Value::String(word) if matches!(&*word.to_lowercase(), "no" | "off") => vec![key.to_owned()],
        inner => switches_that_are_off(inner).iter().map(|path| format!("{key}.{path}")).collect(),
    });
    paths.collect()
}
