//! Why a chart gave no CRDs, or only some, with the advice that fits the cause.

use crdsmith_diagnostic::{Diagnostic, codes};

use super::contents::{Contents, Role};
use crate::tool::Output;

/// How many of the templates that were not rendered a warning names.
const MAX_NAMED_TEMPLATES: usize = 3;
/// What helm prints before the names of the dependencies that a chart lacks.
const BEFORE_MISSING_DEPENDENCIES: &str = "missing in charts/ directory:";

pub(super) struct RenderFailure {
    cause: Cause,
    /// The error, with advice for the cause.
    error: Box<Diagnostic>,
    /// The dependencies that Chart.yaml lists, and `charts/` lacks.
    pub missing_dependencies: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    /// helm cannot parse a value, a file of values or a version that the user gave.
    InvalidOption,
    MissingDependency,
    KubeVersion,
    MissingValue,
    Other,
}

impl RenderFailure {
    /// Takes the output of a `helm template` that failed, and the `--set` arguments that it had.
    pub fn new(output: &Output, settings: &[String]) -> Self {
        let cause = Cause::of(output);
        let message = without_values(output.failure_message(), settings);
        let names = message.split_once(BEFORE_MISSING_DEPENDENCIES).map_or("", |(_, names)| names);
        let mut missing_dependencies: Vec<String> =
            names.replace(',', " ").split_whitespace().map(String::from).collect();
        // A dependency is listed once for each of its aliases.
        missing_dependencies.sort();
        missing_dependencies.dedup();
        let (help, config_help) = cause.advice();
        let error = Diagnostic::error(codes::CHART_DOES_NOT_RENDER, message, help).with_config_help(config_help);
        Self { cause, error: error.into(), missing_dependencies }
    }

    /// A failure in which helm had no say, such as a missing helm.
    pub fn other(error: Box<Diagnostic>) -> Self {
        Self { cause: Cause::Other, error, missing_dependencies: Vec::new() }
    }

    /// Whether the chart may be sound, and only lacks something that an installation would have.
    pub fn lacks_prerequisite(&self) -> bool {
        matches!(self.cause, Cause::MissingDependency | Cause::KubeVersion | Cause::MissingValue)
    }

    /// Whether the cure is an option such as `--helm-set`.
    pub fn needs_options(&self) -> bool {
        matches!(self.cause, Cause::KubeVersion | Cause::MissingValue)
    }

    pub fn into_error(self) -> Box<Diagnostic> {
        self.error
    }

    /// The warning that the chart was rendered without its missing dependencies.
    pub fn into_dependency_warning(self) -> Diagnostic {
        let names = self.missing_dependencies.join(", ");
        let message = format!(
            "this chart was rendered without the dependencies that it lacks, so any CRDs of {names} are missing"
        );
        Diagnostic::warning(codes::CHART_READ_IN_PART, message, self.error.help)
    }

    /// The warning that only the plain CRDs of the chart were read, which says what may be missing.
    pub fn into_warning(self, contents: &Contents) -> Diagnostic {
        let templated: Vec<_> =
            contents.files.iter().filter(|file| file.is_templated).map(|file| &*file.path).collect();
        let mut missing: Vec<String> = templated.iter().take(MAX_NAMED_TEMPLATES).map(|&path| path.into()).collect();
        if templated.len() > MAX_NAMED_TEMPLATES {
            missing.push(format!("{} more templates", templated.len() - MAX_NAMED_TEMPLATES));
        }
        if self.cause == Cause::MissingDependency {
            missing.push("its dependencies".into());
        }
        let missing = if missing.is_empty() { "its templates".into() } else { missing.join(", ") };
        let mut warning = self.error.into_warning();
        warning.code = codes::CHART_READ_IN_PART;
        warning.message = format!(
            "this chart does not render, so only its plain CRDs were read, and any in {missing} are missing: {}",
            warning.message
        );
        warning
    }
}

impl Cause {
    /// Goes by the wording of Helm 3 and Helm 4.
    fn of(output: &Output) -> Self {
        if output.failed_with(&["failed parsing --set", "Error: failed to parse ", "invalid kube version"]) {
            Self::InvalidOption
        } else if output.failed_with(&[BEFORE_MISSING_DEPENDENCIES]) {
            Self::MissingDependency
        } else if output.failed_with(&["requires kubeVersion"]) {
            Self::KubeVersion
        } else if output.failed_with(&["execution error at", "executing \"", "don't meet the specifications"]) {
            Self::MissingValue
        } else {
            Self::Other
        }
    }

    /// The advice for a user of flags, and for a user of the config.
    fn advice(self) -> (&'static str, &'static str) {
        let for_both = |help| (help, help);
        match self {
            Self::InvalidOption => (
                "correct `--helm-set`, `--helm-values` or `--helm-kube-version`",
                "correct the source's `helm-set`, `helm-values` or `helm-kube-version`",
            ),
            Self::MissingDependency => {
                for_both("run `helm dependency build` in the chart's folder, or name the published chart instead")
            }
            Self::KubeVersion => (
                "name a version of Kubernetes that the chart accepts, with `--helm-kube-version`",
                "name a version of Kubernetes that the chart accepts, with the source's `helm-kube-version` key",
            ),
            Self::MissingValue => (
                "give the chart what it asks for, with `--helm-set KEY=VALUE`, `--helm-values` or `--helm-api-versions`",
                "give the chart what it asks for, with the source's `helm-set`, `helm-values` or `helm-api-versions`",
            ),
            Self::Other => for_both("check the chart with `helm template`"),
        }
    }
}

/// helm quotes a `--set` value that it cannot parse, and the value may be a secret.
fn without_values(mut message: String, settings: &[String]) -> String {
    for (_key, values) in settings.iter().filter_map(|setting| setting.split_once('=')) {
        for value in values.split([',', '=']) {
            message = message.replace(&format!("{value:?}"), "\"...\"");
        }
    }
    message
}

/// The error for a chart that renders well, but without CRDs.
pub(super) fn renders_no_crd(contents: &Contents) -> Diagnostic {
    let Some(file) = contents.files.iter().find(|file| file.is_templated || file.role != Role::Other) else {
        let help = "look for a separate chart of CRDs, or, if a value adds CRDs, set the value with";
        let message = "this chart renders no CRD, and none of its templates holds one";
        return Diagnostic::error(codes::CHART_WITHOUT_CRDS, message, format!("{help} `--helm-set`"))
            .with_config_help(format!("{help} the source's `helm-set` key"));
    };
    let message = format!("this chart renders no CRD, though {} holds one", file.path);
    let advice = "set the value that switches the CRDs on, with";
    let help = format!("{advice} a flag such as `--helm-set crds.enabled=true`");
    let config_help = format!("{advice} a key of the source such as `helm-set = [\"crds.enabled=true\"]`");
    Diagnostic::error(codes::CHART_WITHOUT_CRDS, message, help).with_config_help(config_help)
}
