//! Functions that take any bytes, and panic if crdsmith mishandles them.

mod escaping;
mod ingest;
mod literals;

/// One such function.
pub type Target = fn(&[u8]);

/// Each by its name.
pub const TARGETS: [(&str, Target); 7] = [
    ("ingest", ingest::run),
    ("nodejs", |bytes| escaping::nodejs(&String::from_utf8_lossy(bytes))),
    ("python", |bytes| escaping::python(&String::from_utf8_lossy(bytes))),
    ("go", |bytes| escaping::go(&String::from_utf8_lossy(bytes))),
    ("dotnet", |bytes| escaping::dotnet(&String::from_utf8_lossy(bytes))),
    ("java", |bytes| escaping::java(&String::from_utf8_lossy(bytes))),
    ("terminal", |bytes| escaping::terminal(&String::from_utf8_lossy(bytes))),
];
