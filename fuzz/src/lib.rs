//! Functions that take any bytes, and panic if crdsmith mishandles them.

mod escaping;
mod ingest;
mod literals;
mod values;

/// One such function.
pub type Target = fn(&[u8]);

/// Each by its name.
pub const TARGETS: [(&str, Target); 7] = [
    ("ingest", ingest::run),
    ("nodejs", |bytes| as_text(bytes, [escaping::nodejs, values::in_nodejs])),
    ("python", |bytes| as_text(bytes, [escaping::python, values::in_python])),
    ("go", |bytes| as_text(bytes, [escaping::go, values::in_go])),
    ("dotnet", |bytes| as_text(bytes, [escaping::dotnet, values::in_dotnet])),
    ("java", |bytes| as_text(bytes, [escaping::java, values::in_java])),
    ("terminal", |bytes| escaping::terminal(&String::from_utf8_lossy(bytes))),
];

fn as_text(bytes: &[u8], checks: [fn(&str); 2]) {
    checks.iter().for_each(|check| check(&String::from_utf8_lossy(bytes)));
}
