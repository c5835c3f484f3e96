//! Files, folders and globs.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crdsmith_diagnostic::{Diagnostic, codes};
use globset::GlobBuilder;
use rayon::prelude::*;

use crate::error::{Result, error};
use crate::helm::{self, Chart, FoundChart};
use crate::ignored::Ignored;
use crate::{Body, Context, Input, Request, Resolved, unreadable, walk};

/// Finds the files that a path stands for. A path that exists is never taken as a glob.
pub(crate) fn find(path: &Path, request: &Request<'_>, context: &Context) -> Resolved {
    let outcome = match path.metadata() {
        Ok(metadata) if metadata.is_file() => {
            return Resolved { inputs: vec![file_input(path.to_owned(), true)], ..Resolved::default() };
        }
        Ok(metadata) if metadata.is_dir() => Search::new(path, request, context).and_then(|mut search| {
            search.add_folder(path);
            search.finish("this folder holds no .yaml, .yml or .json file")
        }),
        // A pipe can be read only once, and has no time stamp that would show a change.
        Ok(_) => return Resolved::from_stream(path.display().to_string(), File::open(path)),
        Err(_) if is_glob(path) => Search::new(glob_base(path), request, context).and_then(|mut search| {
            search.add_glob(path)?;
            search.finish("this glob matches no file")
        }),
        Err(cause) => return Resolved::from_failure(unreadable(path.display(), &cause)),
    };
    outcome.unwrap_or_else(|error| Resolved::from_failure(error.about(path)))
}

fn file_input(path: PathBuf, is_named: bool) -> Input {
    Input { name: path.display().to_string(), body: Body::File(path), is_named }
}

/// Whether a search takes a file of this name: one that ends in `.yaml`, `.yml` or `.json`.
pub fn is_manifest(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["yaml", "yml", "json"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub(crate) fn is_glob(path: &Path) -> bool {
    path.to_str().is_some_and(|text| text.contains(['*', '?', '[', '{']))
}

/// The folder that a glob starts from, such as `crds` for `crds/**/*.yaml`.
pub(crate) fn glob_base(pattern: &Path) -> &Path {
    pattern.ancestors().find(|folder| !is_glob(folder) || folder.is_dir()).unwrap_or(Path::new(""))
}

/// The search of one folder or glob.
struct Search<'a> {
    request: &'a Request<'a>,
    context: &'a Context,
    ignored: Ignored,
    has_ignored_files: bool,
    files: Vec<PathBuf>,
    resolved: Resolved,
}

impl<'a> Search<'a> {
    fn new(root: &Path, request: &'a Request<'a>, context: &'a Context) -> Result<Self> {
        let ignored = Ignored::new(&request.options.ignore, root, request.base)?;
        Ok(Self {
            request,
            context,
            ignored,
            has_ignored_files: false,
            files: Vec::new(),
            resolved: Resolved::default(),
        })
    }

    fn add_folder(&mut self, root: &Path) {
        for (path, file_type) in walk::entries(root, usize::MAX, self.context.list_of_generated) {
            match file_type {
                Ok(file_type) if file_type.is_file() && is_manifest(&path) => self.add_file(path),
                Ok(_) => {}
                Err(cause) => self.add_unreadable(&path, &cause, is_manifest(&path)),
            }
        }
    }

    /// Takes each file that matches, and searches each folder that matches. A final `*` matches only YAML and JSON.
    fn add_glob(&mut self, pattern: &Path) -> Result<()> {
        let base = glob_base(pattern);
        let below_base = pattern.strip_prefix(base).unwrap_or(pattern).to_string_lossy();
        let glob = GlobBuilder::new(&below_base).literal_separator(true).build().map_err(|cause| {
            error(codes::INVALID_SOURCE, format!("this glob is malformed: {}", cause.kind()), "check the path")
        })?;
        let matcher = glob.compile_matcher();
        let root = if base.as_os_str().is_empty() { Path::new(".") } else { base };
        if !root.is_dir() {
            return Ok(());
        }
        let depth = if below_base.contains("**") { usize::MAX } else { Path::new(&*below_base).components().count() };
        for (path, file_type) in walk::entries(root, depth, self.context.list_of_generated) {
            let relative = path.strip_prefix(root).unwrap_or(&path);
            let matches = relative.file_name().is_some() && matcher.is_match(relative);
            let takes_name = is_manifest(&path) || !below_base.ends_with('*');
            match file_type {
                Ok(file_type) if matches && file_type.is_dir() => self.add_folder(&base.join(relative)),
                Ok(file_type) if matches && file_type.is_file() && takes_name => self.add_file(base.join(relative)),
                Ok(_) => {}
                Err(cause) => self.add_unreadable(&path, &cause, matches),
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: PathBuf) {
        if self.ignored.contains(&path) {
            self.has_ignored_files = true;
        } else {
            self.files.push(path);
        }
    }

    /// An entry that cannot be read may hold CRDs, and skipping the entry would remove their SDK, so it is an error.
    /// A dangling link holds nothing, and gets a warning only if the search would have taken its name.
    fn add_unreadable(&mut self, path: &Path, cause: &io::Error, name_matches: bool) {
        if self.ignored.contains(path) {
            return;
        }
        if cause.kind() != io::ErrorKind::NotFound {
            self.resolved.failures.push(unreadable(path.display(), cause));
        } else if name_matches {
            let advice = "restore its target, or leave the link out with";
            let warning =
                Diagnostic::warning(codes::NO_SUCH_FILE, "this link leads to nothing", format!("{advice} `--ignore`"));
            self.resolved.warnings.push(warning.with_config_help(format!("{advice} the `ignore` key")).about(path));
            self.resolved.dangling_links.push(path.display().to_string());
        }
    }

    /// `nothing_found` is the message for a search that found no file.
    fn finish(mut self, nothing_found: &str) -> Result<Resolved> {
        if self.files.is_empty() && self.resolved.failures.is_empty() && self.resolved.dangling_links.is_empty() {
            let error = if self.has_ignored_files {
                error(codes::NO_FILES_FOUND, "every file that was found is ignored", "check the globs of `--ignore`")
                    .with_config_help("check the globs of the `ignore` key")
                    .into()
            } else {
                error(codes::NO_FILES_FOUND, nothing_found, "check the path")
            };
            return Err(error);
        }
        self.read_charts();
        self.resolved.inputs.extend(self.files.into_iter().map(|path| file_input(path, false)));
        Ok(self.resolved)
    }

    /// Replaces the templates of each chart among the files by what the templates render.
    fn read_charts(&mut self) {
        let folders = helm::chart_folders(self.files.iter().map(PathBuf::as_path));
        let read = |folder: &PathBuf| {
            FoundChart::read(Chart::OnDisk(&Path::new(".").join(folder)), self.request, self.context)
        };
        let charts: Vec<_> = folders.par_iter().map(read).collect();
        for (folder, mut chart) in folders.iter().zip(charts) {
            let name = format!("helm:{}", if folder == Path::new("") { Path::new(".") } else { folder }.display());
            self.files.retain(|path| !path.strip_prefix(folder).is_ok_and(|inside| chart.replaces(inside)));
            chart.added.retain(|(path, _)| !self.ignored.contains(&folder.join(path)));
            self.resolved.add_found_chart(&name, ":", chart);
        }
    }
}
