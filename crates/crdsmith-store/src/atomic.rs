//! Replaces a file in one step, so that no reader sees the file half written and a full disk loses nothing.

use std::fs::Permissions;
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// How the name of a temporary file starts.
pub const TEMPORARY_PREFIX: &str = ".crdsmith-";

/// Writes a temporary file beside `path`, and renames the temporary file to `path`.
///
/// An existing file keeps its permissions. A link at `path` is replaced, so canonicalize the path to follow a link.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let file = temporary_file_beside(path, new_file_permissions())?;
    if let Some(existing) = path.metadata().ok().filter(|metadata| metadata.is_file()) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    write_and_rename(file, &[contents], path)
}

/// Like [`write_atomically`], for a file that only its owner may read. The contents are `parts`, one after another.
pub(crate) fn write_privately(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    write_and_rename(temporary_file_beside(path, None)?, parts, path)
}

fn temporary_file_beside(path: &Path, permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let mut builder = Builder::new();
    if let Some(permissions) = permissions {
        builder.permissions(permissions);
    }
    builder.prefix(TEMPORARY_PREFIX).tempfile_in(path.parent().unwrap_or(path))
}

fn write_and_rename(mut file: NamedTempFile, parts: &[&[u8]], path: &Path) -> io::Result<()> {
    for part in parts {
        file.write_all(part)?;
    }
    file.persist(path)?;
    Ok(())
}

/// What `File::create` asks for. The umask still applies.
#[cfg(unix)]
fn new_file_permissions() -> Option<Permissions> {
    Some(std::os::unix::fs::PermissionsExt::from_mode(0o666))
}

#[cfg(not(unix))]
fn new_file_permissions() -> Option<Permissions> {
    None
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_new_file_gets_the_usual_permissions_and_an_existing_file_keeps_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let (plain, atomic) = (folder.path().join("plain"), folder.path().join("atomic"));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        fs::write(&plain, "").unwrap();
        write_atomically(&atomic, b"first").unwrap();
        assert_eq!(mode(&atomic), mode(&plain));

        fs::set_permissions(&atomic, Permissions::from_mode(0o660)).unwrap();
        write_atomically(&atomic, b"second").unwrap();
        assert_eq!((fs::read(&atomic).unwrap(), mode(&atomic)), (b"second".to_vec(), 0o660));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
