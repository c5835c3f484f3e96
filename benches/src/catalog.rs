//! A scratch copy of some CRDs, with an output and a cache beside it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use crdsmith_engine::{Engine, Language, Nodejs, Output, Package, Report, Settings};
use tempfile::TempDir;

use crate::{Size, floor, read_tree, synthetic};

/// CRDs that may be edited freely.
pub struct Catalog {
    /// The original content of each file, with its path within [`Catalog::sources`]. This leaves out the copies that
    /// [`Catalog::times`] adds.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    scratch: TempDir,
}

impl Catalog {
    /// The folder named by `CRDSMITH_BENCH_CRDS`, or else a synthetic catalog.
    pub fn from_environment() -> Result<Self> {
        match std::env::var_os("CRDSMITH_BENCH_CRDS") {
            // Cargo runs benchmarks in their own folder, but a relative path is meant from the workspace's root.
            Some(folder) => Self::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder)),
            None => Self::of(synthetic::files()),
        }
    }

    /// Synthetic CRDs of this size.
    pub fn synthetic(size: Size) -> Result<Self> {
        Self::of(synthetic::of_size(size))
    }

    /// A copy of the YAML and JSON files in a folder.
    pub fn copy_of(folder: &Path) -> Result<Self> {
        let mut files = read_tree(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        files.retain(|(path, _)| {
            path.extension().is_some_and(|suffix| suffix == "yaml" || suffix == "yml" || suffix == "json")
        });
        Self::of(files)
    }

    /// This catalog, and further copies of it in folders and groups of their own, `times` in all.
    pub fn times(&self, times: usize) -> Result<Self> {
        let larger = Self::of(self.files.clone())?;
        for copy in 1..times {
            let files = self.files.iter().map(|(path, bytes)| (path.clone(), with_own_group(bytes, copy)));
            floor::write(&Vec::from_iter(files), &larger.sources().join(format!("copy{copy}")))?;
        }
        Ok(larger)
    }

    fn of(files: Vec<(PathBuf, Vec<u8>)>) -> Result<Self> {
        let catalog = Self { files, scratch: tempfile::tempdir()? };
        floor::write(&catalog.files, &catalog.sources())?;
        Ok(catalog)
    }

    /// The folder of CRDs.
    pub fn sources(&self) -> PathBuf {
        self.scratch.path().join("crds")
    }

    /// The SDK's folder.
    pub fn output(&self) -> PathBuf {
        self.scratch.path().join("run/sdk")
    }

    /// Moves the SDK and the cache away, so that the next run is cold. They are deleted only when the catalog is
    /// dropped, because on ext4 files are slow to create for a while after many have been deleted.
    pub fn clean(&self) -> Result<()> {
        let run = self.scratch.path().join("run");
        if run.exists() {
            fs::rename(run, tempfile::tempdir_in(self.scratch.path())?.keep().join("run"))?;
        }
        Ok(())
    }

    /// Generates TypeScript as a new process would, with nothing in memory.
    pub fn run(&self) -> Result<Report> {
        let report = self.engine().generate(&[self.package()])?;
        ensure!(report.succeeded(), "the run failed: {report}");
        Ok(report)
    }

    pub(crate) fn engine(&self) -> Engine {
        let mut settings = Settings::default();
        settings.cache_dir = Some(self.scratch.path().join("run/cache"));
        Engine::new(settings)
    }

    pub(crate) fn package(&self) -> Package {
        let mut package = Package::new([self.sources()]);
        package.outputs.push(Output::new(self.output(), Language::Nodejs(Nodejs::default())));
        package
    }

    /// The file that [`Catalog::add_field`] edits: cert-manager's Certificate CRD if the catalog has it, or else the
    /// editable file of median size.
    pub fn edited_file(&self) -> Result<&(PathBuf, Vec<u8>)> {
        let mut editable = self.editable_files();
        editable.sort_by_key(|(_, bytes)| bytes.len());
        let is_name_line = |line: &str| line.replace('"', "").trim() == "name: certificates.cert-manager.io";
        let is_certificate =
            |bytes: &[u8]| str::from_utf8(bytes).is_ok_and(|text| text.lines().take(50).any(is_name_line));
        let certificate = editable.iter().rfind(|(_, bytes)| is_certificate(bytes));
        certificate.or(editable.get(editable.len() / 2)).copied().context("no file has a `properties:` line")
    }

    /// The files that a field can be added to.
    pub fn editable_files(&self) -> Vec<&(PathBuf, Vec<u8>)> {
        self.files.iter().filter(|(_, bytes)| with_field(bytes, "").is_some()).collect()
    }

    /// Rewrites the edited file with one more property than the original has.
    pub fn add_field(&self, name: &str) -> Result<()> {
        self.add_field_to(self.edited_file()?, name)
    }

    /// As [`Catalog::add_field`], for any of the editable files.
    pub fn add_field_to(&self, (path, bytes): &(PathBuf, Vec<u8>), name: &str) -> Result<()> {
        Ok(fs::write(self.sources().join(path), with_field(bytes, name).context("the file cannot be edited")?)?)
    }
}

/// A CRD whose group, such as `example.com`, has become `c2-example.com` in the second copy.
pub fn with_own_group(bytes: &[u8], copy: usize) -> Vec<u8> {
    let text = String::from_utf8_lossy(bytes);
    let unquoted = |line: &str| line.replace(['"', '\''], "");
    let Some(group) = text.lines().find_map(|line| Some(unquoted(line).strip_prefix("  group: ")?.to_owned())) else {
        return bytes.to_vec();
    };
    let rename = |line: &str| match line.rsplit_once(&group) {
        Some((before, after)) if ["  group: ", "  name: "].iter().any(|key| unquoted(line).starts_with(key)) => {
            format!("{before}c{copy}-{group}{after}")
        }
        _ => line.to_owned(),
    };
    text.split_inclusive('\n').map(rename).collect::<String>().into_bytes()
}

fn with_field(bytes: &[u8], name: &str) -> Option<String> {
    let (before, after) = str::from_utf8(bytes).ok()?.split_once(" properties:\n")?;
    let indent = &after[..after.len() - after.trim_start_matches(' ').len()];
    Some(format!("{before} properties:\n{indent}{name}: {{type: string}}\n{after}"))
}
