//! Prints the component that installs the package's CRDs, and each module's CRDs.
//!
//! The CRDs are in classes rather than resources, so a build that only adds the SDK's sources to its own has them too.

use crdsmith_emit::{Code, MARK, Sink};

use crate::lowered::ClassName;
use crate::syntax::escaped;

/// The class that holds a module's CRDs.
const DATA_CLASS: &str = "CrdData";
/// The compiler joins the literals of a sum into one constant, which may have 65,535 bytes.
const MAX_CONSTANT_BYTES: usize = 60_000;

/// `sdk` is the package above those of the modules.
pub(crate) fn component(sdk: &str, modules: &[&str], sink: &mut dyn Sink) {
    let lists: String = modules.iter().map(|module| format!("        {sdk}.{module}.{DATA_CLASS}.json(),\n")).collect();
    // The templates have no placeholders, so that they compile as they stand.
    for (class, template) in [
        ("CrdSet", include_str!("../templates/CrdSet.java")),
        ("CrdSetData", include_str!("../templates/CrdSetData.java")),
    ] {
        let source = template.replacen("com.pulumi.crds", sdk, 1).replace("        \"[]\",\n", &lists);
        sink.file(ClassName::new(&sdk.into(), class).path(), format!("// {MARK}\n\n{source}"));
    }
}

pub(crate) fn data(sdk: &str, module: &str, json: &str, sink: &mut dyn Sink) {
    let package = format!("{sdk}.{module}");
    let mut code = Code::new("    ");
    code.join(&["// ", MARK]);
    code.blank();
    code.join(&["package ", &package, ";"]);
    code.blank();
    code.line("/** This module's CRDs, for {@code CrdSet}. */");
    code.block(format_args!("public final class {DATA_CLASS} {{"), "}", |code| {
        code.block("private static final String[] PARTS = {", "};", |code| parts(code, json));
        code.blank();
        code.block(format_args!("private {DATA_CLASS}() {{"), "}", |_| {});
        code.blank();
        for line in ["/**", " * Gives the CRDs.", " * @return a list in JSON", " */"] {
            code.line(line);
        }
        code.block("public static String json() {", "}", |code| code.line("return String.join(\"\", PARTS);"));
    });
    sink.file(ClassName::new(&package.as_str().into(), DATA_CLASS).path(), code.finish());
}

/// Prints a literal for each line of the JSON, with the line's indentation outside the literal. Literals are added up
/// until a constant is full.
fn parts(code: &mut Code, json: &str) {
    let mut literals = Vec::new();
    for line in json.lines() {
        let text = line.trim_start();
        let indentation = &line[..line.len() - text.len()];
        // The JSON is ASCII, so any byte is a character.
        literals.extend(text.as_bytes().chunks(MAX_CONSTANT_BYTES).map(|bytes| (indentation, bytes)));
    }
    let mut constant_bytes = 0;
    for (position, &(indentation, bytes)) in literals.iter().enumerate() {
        constant_bytes += bytes.len();
        let next = literals.get(position + 1);
        let has_room = next.is_some_and(|(_, next)| constant_bytes + next.len() <= MAX_CONSTANT_BYTES);
        if !has_room {
            constant_bytes = 0;
        }
        let literal = escaped(String::from_utf8_lossy(bytes));
        code.join(&[indentation, "\"", &literal, if has_room { "\" +" } else { "\"," }]);
    }
}
