//! Reads what an SDK declares from its text. `diff` goes by the back ends' own lists, which this therefore checks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A type or class, by where a program finds it and by its name. Go's functions and constants have no name here.
pub type Owner = (String, String);

/// The lines that declare the public members of each owner, with single spaces.
pub type Declarations = BTreeMap<Owner, BTreeSet<String>>;

pub fn read(files: &BTreeMap<PathBuf, String>) -> Declarations {
    let mut declarations = Declarations::new();
    for (path, text) in files {
        let extension = path.extension().unwrap_or_default().to_str().unwrap();
        if ["ts", "py", "go", "cs", "java"].contains(&extension) {
            read_file(path, extension, text, &mut declarations);
        }
    }
    declarations
}

fn read_file(path: &Path, extension: &str, text: &str, declarations: &mut Declarations) {
    // TypeScript's inputs and outputs have equal names in one folder, and every Java file has a class `Builder`.
    let is_own_scope = extension == "java" || path.ends_with("input.ts") || path.ends_with("output.ts");
    let mut scope = if is_own_scope { path } else { path.parent().unwrap() }.display().to_string();
    let mut owner = String::new();
    let mut annotated_key = None;
    for line in text.lines() {
        let code = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut member = member_in(extension, line, &code).map(str::to_owned);
        if let Some(namespace) = code.strip_prefix("namespace ").filter(|_| extension == "cs") {
            scope = namespace.into();
        } else if let Some(name) = declared_type(&code) {
            owner = name.into();
            member = Some(String::new());
        } else if extension == "go" && !line.starts_with('\t') && !code.starts_with("//") && !code.is_empty() {
            owner.clear();
        } else if let Some(key) = annotated_key.take() {
            // The last word before the punctuation is the member's name.
            let declaration = code.split(['{', ';', '=', '(']).next().unwrap();
            member = Some(format!("{key} is {} {}", words(declaration).last().unwrap(), member.unwrap_or_default()));
        }
        if ["[Input(", "[Output(", "@Import(", "@Export("].iter().any(|annotation| code.starts_with(annotation)) {
            annotated_key = code.split('"').nth(1).map(str::to_owned);
        }
        if let Some(member) = member {
            let member = if extension == "py" { without_default(&member) } else { member };
            declarations.entry((scope.clone(), owner.clone())).or_default().insert(member);
        }
    }
}

/// A Python attribute with its key, such as `max_size: int is maxSize`, however its default is written.
fn without_default(member: &str) -> String {
    let Some((declaration, default)) = member.split_once(" = ").filter(|_| !member.starts_with("def ")) else {
        return member.into();
    };
    let name = declaration.split(':').next().unwrap();
    match default.split('"').nth(1) {
        Some(key) if key != name => format!("{declaration} is {key}"),
        _ => declaration.into(),
    }
}

/// The name in a line such as `public final class Foo {`.
fn declared_type(code: &str) -> Option<&str> {
    const KEYWORDS: [&str; 5] = ["class", "interface", "enum", "struct", "type"];
    const MODIFIERS: [&str; 8] = ["export", "public", "static", "final", "sealed", "partial", "readonly", "abstract"];
    let mut rest = code.split(' ').skip_while(|word| MODIFIERS.contains(word));
    let name = rest.next().filter(|word| KEYWORDS.contains(word)).and(rest.next())?;
    words(name).next()
}

/// The part of a line that declares a public member, if the line does.
fn member_in<'c>(extension: &str, line: &str, code: &'c str) -> Option<&'c str> {
    let indentation = line.len() - line.trim_start().len();
    let first_word = code.split(' ').next().unwrap();
    let is_member = match extension {
        "ts" => {
            indentation == 4
                && code.ends_with(';')
                && (first_word.ends_with(':') || code.starts_with("declare readonly"))
        }
        "py" => {
            let is_attribute =
                first_word.strip_suffix(':').is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'));
            matches!(indentation, 4 | 8) && ((is_attribute && first_word != code) || code.starts_with("def "))
        }
        "go" => {
            let is_field_or_constant = indentation == 1 && code.starts_with(char::is_uppercase);
            is_field_or_constant || code.starts_with("func ")
        }
        "java" if first_word.starts_with(char::is_uppercase) => indentation == 4 && code.ends_with([',', ';']),
        _ => first_word == "public",
    };
    // A Java enum's last constant ends differently from the others.
    is_member.then(|| code.trim_end_matches([',', ';']))
}

/// The identifiers, numbers and quoted strings of a line.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '"' | '-')).filter(|word| !word.is_empty())
}
