//! `helm:` sources.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use blake3::Hasher;
use walkdir::WalkDir;

use crate::fetch::Files;
use crate::tool::{self, Deadline};
use crate::{Request, Trouble, read_file};

/// Downloads a chart's archive, and gives it with its version.
pub(crate) fn pull(location: &str, version: Option<&str>, deadline: Deadline) -> Result<(Vec<u8>, String), Trouble> {
    let folder = tempfile::tempdir().map_err(|error| tool::no_scratch(&error))?;
    let mut helm = Command::new("helm");
    helm.args(["pull", "--destination"]).arg(folder.path()).args(version.map(|it| format!("--version={it}")));
    let (scheme, address) = location.split_once("://").unwrap_or_default();
    let (chart, help) = match (scheme, location.trim_end_matches('/').rsplit_once('/')) {
        ("", _) => (location, "there is no such folder; check the path, or add the repository with `helm repo add`"),
        ("oci", _) => {
            helm.args(is_loopback(address).then_some("--plain-http"));
            (location, "check the address and the version, and log in with `helm registry login`")
        }
        (_, Some((repository, chart))) if !is_archive(location) => {
            helm.arg(format!("--repo={repository}"));
            (chart, "check the version, and that the source is the repository's URL, then `/` and the chart's name")
        }
        _ => (location, "check the URL and the network"),
    };
    tool::run(helm.args(["--", chart]), b"", deadline, help)?;

    let pulled = || fs::read_dir(&folder)?.next().ok_or(io::ErrorKind::NotFound)?.map(|entry| entry.path());
    let archive = pulled().map_err(|error| Trouble::unreadable(&error))?;
    let about = tool::run(Command::new("helm").args(["show", "chart"]).arg(&archive), b"", deadline, help)?;
    #[derive(serde::Deserialize)]
    struct Chart {
        version: String,
    }
    let chart: Chart = serde_yaml::from_slice(&about).map_err(|_| Trouble::new("the chart has no version", help))?;
    Ok((read_file(&archive).map_err(|error| Trouble::unreadable(&error))?, chart.version))
}

pub(crate) fn is_archive(location: &str) -> bool {
    location.split('?').next().is_some_and(|it| it.ends_with(".tgz") || it.ends_with(".tar.gz"))
}

/// A registry on this machine seldom has a certificate, and needs none.
fn is_loopback(address: &str) -> bool {
    let authority = address.split('/').next().unwrap_or(address);
    let host = authority.rsplit_once(':').map_or(authority, |(host, _)| host).trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|it| it.is_loopback())
}

/// Renders a chart, and gives those of its files that hold CRDs. The others may hold secrets, and are not kept.
pub(crate) fn render(chart: &Path, request: &Request<'_>, deadline: Deadline) -> Result<Files, Trouble> {
    let mut helm = Command::new("helm");
    helm.args(["template", "--include-crds", "--skip-tests"]);
    helm.args(request.options.helm_set.iter().map(|value| format!("--set={value}")));
    helm.args(values_files(request).map(|path| OsString::from_iter(["--values=".as_ref(), path.as_os_str()])));
    let help = "check the chart with `helm template`; one with dependencies needs `helm dependency build` first";
    let rendered = tool::run(helm.args(["--", "release"]).arg(chart), b"", deadline, help);
    let rendered = rendered.map_err(|trouble| without_values(trouble, &request.options.helm_set))?;
    if rendered.contains(&0) {
        return Err(Trouble::new("a file of this chart is not UTF-8, which helm needs", "save its CRDs as UTF-8"));
    }

    let mut files = BTreeMap::<_, String>::new();
    for part in format!("\n{}", String::from_utf8_lossy(&rendered)).split("\n---\n# Source: ") {
        if let Some((name, text)) = part.split_once('\n').filter(|(_, text)| text.contains("CustomResourceDefinition"))
        {
            let file = files.entry(name.split_once('/').map_or(name, |(_, inside)| inside).to_owned()).or_default();
            let separator = if file.is_empty() { "" } else { "---\n" };
            file.extend([separator, text.trim_start_matches('\u{FEFF}'), "\n"]);
        }
    }
    if files.is_empty() {
        let help = "many charts hide their CRDs behind a value: pass `--helm-set crds.enabled=true`, or give the source a list `helm-set` in the config";
        return Err(Trouble::new("this chart renders no CRD", help));
    }
    Ok(files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect())
}

/// helm quotes a value that it cannot parse, and the value may be a secret.
fn without_values(mut trouble: Trouble, settings: &[String]) -> Trouble {
    let values = settings.iter().filter_map(|setting| setting.split_once('=')).flat_map(|(_, it)| it.split([',', '=']));
    values.for_each(|value| trouble.message = trouble.message.replace(&format!("{value:?}"), "\"...\""));
    trouble
}

pub(crate) fn values_files(request: &Request<'_>) -> impl Iterator<Item = PathBuf> {
    request.options.helm_values.iter().map(|path| request.base.join(".").join(path))
}

/// Covers all that a rendering depends on: the values, and the chart, which is local or has a digest.
pub(crate) fn rendering_key(local: Option<&Path>, digest: &str, request: &Request<'_>) -> Result<String, Trouble> {
    let mut hasher = Hasher::new();
    for root in local.map(Path::to_owned).into_iter().chain(values_files(request)) {
        let walk = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
        let counts = |entry: &walkdir::DirEntry| entry.file_name() != ".git" && entry.file_name() != "node_modules";
        let unreadable = |error: io::Error| {
            let Trouble { message, help } = Trouble::unreadable(&error);
            Trouble::new(format!("{}: {message}", root.components().collect::<PathBuf>().display()), help)
        };
        root.metadata().map_err(unreadable)?;
        for entry in walk.filter_entry(counts).flatten().filter(|entry| entry.file_type().is_file()) {
            let name = entry.path().strip_prefix(&root).unwrap_or(entry.path());
            hasher.update(name.as_os_str().as_encoded_bytes()).update(b"\0");
            hasher.update(blake3::hash(&read_file(entry.path()).map_err(unreadable)?).as_bytes());
        }
    }
    Ok(format!("chart {digest} {} {:?}", hasher.finalize(), request.options.helm_set))
}
