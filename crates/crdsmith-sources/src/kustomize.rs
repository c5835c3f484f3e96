//! `kustomize:` sources.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use crdsmith_diagnostic::{Diagnostic, codes};

use crate::error::{Result, read_error};
use crate::tool::{self, Deadline};
use crate::{LoadRestrictor, SourceOptions, helm};

pub(crate) fn build(folder: &Path, options: &SourceOptions, deadline: Deadline) -> Result<File> {
    // kubectl would take a missing folder for a git repository, and try to clone it.
    folder.metadata().map_err(|cause| read_error(&cause))?;
    let mut kubectl = Command::new("kubectl");
    kubectl.arg("kustomize");
    if options.enable_helm {
        kubectl.arg("--enable-helm").args(helm::capability_flags("--helm-", options));
        helm::hide_cluster(&mut kubectl);
    }
    if options.load_restrictor == LoadRestrictor::Unrestricted {
        kubectl.arg("--load-restrictor=LoadRestrictionsNone");
    }
    let output = tool::run_with_retries(kubectl.arg("--").arg(folder), deadline)?;
    if output.succeeded() {
        return output.stdout_file();
    }
    let (help, config_help) = if output.failed_with(&["must specify --enable-helm"]) {
        ("pass `--enable-helm`", "give the source `enable-helm = true`")
    } else if output.failed_with(&["is not in or below"]) {
        (
            "to allow files outside the kustomization's folder, pass `--load-restrictor LoadRestrictionsNone`",
            "to allow files outside its folder, give the source `load-restrictor = \"LoadRestrictionsNone\"`",
        )
    } else if output.failed_with(&["unknown shorthand flag: 'c'", "requires helm V3"]) {
        let help = "this kubectl cannot use Helm 4: upgrade kubectl, or put Helm 3 on the PATH";
        (help, help)
    } else {
        ("check the folder with `kubectl kustomize`", "check the folder with `kubectl kustomize`")
    };
    Err(Diagnostic::error(codes::KUSTOMIZE_FAILED, output.failure_message(), help).with_config_help(config_help).into())
}
