//! From bytes to documents.

use crdsmith_diagnostic::{Diagnostic, codes};
use rayon::prelude::*;
use serde::de::DeserializeSeed;

use super::reader::{NODE_COST, Reader};
use super::{Node, Text, anchors, hints, nesting};
use crate::fields::Checked;

/// A long stream is cut into pieces of about this many bytes, which are read in parallel.
const PIECE: usize = 1 << 19;
/// What aliases may add to a source, beyond what its own length could hold.
const ALIAS_ALLOWANCE: usize = 16 << 20;
/// serde_yaml holds up to 320 bytes for each value of a document before it can be stopped.
const MAX_VALUES: usize = 4_000_000;

/// Calls `visit` on each document, and returns what it gives in the source's order. A syntax error ends the source.
pub(crate) fn read<T: Send>(
    bytes: &[u8],
    visit: impl Fn(&Node<'_>, &Text<'_>) -> Option<T> + Sync,
) -> (Vec<T>, Vec<Diagnostic>) {
    let (body, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some(diagnostic) = check_text(&Text::new(&*body, 0), is_malformed) {
        return (Vec::new(), vec![diagnostic]);
    }
    let pieces = pieces(&body);
    let allowance = ALIAS_ALLOWANCE / pieces.len();
    let read_one = |&(body, lines_before): &(&str, usize)| {
        let mut results = Vec::new();
        let outcome = read_piece(&Text::new(body, lines_before), allowance, &visit, &mut results);
        (results, outcome)
    };
    let mut all = Vec::new();
    for (mut results, outcome) in pieces.par_iter().with_max_len(1).map(read_one).collect::<Vec<_>>() {
        all.append(&mut results);
        if let Err(error) = outcome {
            return (all, vec![*error]);
        }
    }
    (all, Vec::new())
}

/// Why the text is not worth giving to a parser.
fn check_text(text: &Text<'_>, is_malformed: bool) -> Option<Diagnostic> {
    let body = text.body();
    if memchr::memchr(0, body.as_bytes()).is_some() {
        let help =
            "name a YAML or JSON file, saved as UTF-8 or as UTF-16 with a byte order mark, or a chart as `helm:FILE`";
        Some(Diagnostic::error(codes::NOT_A_MANIFEST, "this is binary data, not text", help))
    } else if is_malformed {
        let location = body.find(char::REPLACEMENT_CHARACTER).map(|offset| text.location(offset));
        let error =
            Diagnostic::error(codes::INVALID_ENCODING, "this text is not valid UTF-8", "save the file as UTF-8");
        Some(error.at(location))
    } else if body.len() > MAX_VALUES && count_value_marks(body) > MAX_VALUES {
        let millions = MAX_VALUES / 1_000_000;
        let message =
            format!("this is past the limit of {millions} million values, counted as the characters `,:-?[{{`");
        Some(Diagnostic::error(codes::DOCUMENT_PAST_LIMIT, message, "split it into smaller files"))
    } else if body.trim_start().is_empty() {
        let help = "if a command was to write CRDs here, check that it succeeded";
        Some(Diagnostic::warning(codes::EMPTY_SOURCE, "this source is empty", help))
    } else {
        None
    }
}

/// Counts the characters that can bring a value, or a key and its value, wherever they stand.
fn count_value_marks(body: &str) -> usize {
    let is_mark = |byte: &u8| u8::from(matches!(byte, b',' | b':' | b'-' | b'?' | b'[' | b'{'));
    // The sum of a short chunk fits in a byte, so the compiler can add many bytes with one instruction.
    body.as_bytes().par_chunks(128).map(|chunk| usize::from(chunk.iter().map(is_mark).sum::<u8>())).sum()
}

/// Cuts at `---` lines, which end a document wherever they stand. Each piece comes with the count of lines above it.
fn pieces(body: &str) -> Vec<(&str, usize)> {
    let bytes = body.as_bytes();
    // A directive belongs to the document after it, so a cut could part the two.
    if body.len() <= PIECE || body.starts_with('%') || memchr::memmem::find(bytes, b"\n%").is_some() {
        return vec![(body, 0)];
    }
    let (mut pieces, mut start, mut lines) = (Vec::new(), 0, 0);
    for cut in memchr::memmem::find_iter(bytes, b"\n---").map(|newline| newline + 1) {
        if cut - start >= PIECE && matches!(bytes.get(cut + 3), Some(b' ' | b'\t' | b'\r' | b'\n')) {
            pieces.push((&body[start..cut], lines));
            lines += memchr::memchr_iter(b'\n', &bytes[start..cut]).count();
            start = cut;
        }
    }
    pieces.push((&body[start..], lines));
    pieces
}

type Visit<'v, T> = &'v dyn Fn(&Node<'_>, &Text<'_>) -> Option<T>;

fn read_piece<T>(text: &Text<'_>, allowance: usize, visit: Visit<'_, T>, results: &mut Vec<T>) -> Checked<()> {
    if !text.body().trim_start().starts_with(['{', '[']) {
        return read_yaml(text, allowance, visit, results);
    }
    let Err(as_json) = read_json(text, visit, results) else { return Ok(()) };
    // Flow-style YAML begins as JSON does, and so does a stream of JSON objects with `---` between them.
    results.clear();
    let Err(as_yaml) = read_yaml(text, allowance, visit, results) else { return Ok(()) };
    // The parser that got further has the better idea of what is wrong.
    Err(if as_yaml.location.as_ref().map(line_and_column) > as_json.location.as_ref().map(line_and_column) {
        as_yaml
    } else {
        as_json
    })
}

fn line_and_column(location: &crdsmith_diagnostic::Location) -> (Option<usize>, Option<usize>) {
    (location.line, location.column)
}

fn read_json<T>(text: &Text<'_>, visit: Visit<'_, T>, results: &mut Vec<T>) -> Checked<()> {
    let mut reader = Reader::new(text, usize::MAX);
    let mut values = serde_json::Deserializer::from_str(text.body());
    while values.end().is_err() {
        let document = (&mut reader).deserialize(&mut values).map_err(|error| {
            let last_read = text.line_start(error.line().saturating_sub(1)) + error.column().saturating_sub(1);
            let offset = if error.is_eof() { text.body().len() } else { last_read };
            let complaint = format!("invalid JSON: {}", hints::without_positions(&error.to_string()));
            hints::unreadable(text, &complaint, Some(offset))
        })?;
        refuse_prose(&document, text)?;
        results.extend(visit(&document, text));
    }
    Ok(())
}

/// Stops at the first error, after which serde_yaml's iterator never ends.
fn read_yaml<T>(text: &Text<'_>, allowance: usize, visit: Visit<'_, T>, results: &mut Vec<T>) -> Checked<()> {
    let body = text.body();
    if let Some(line) = nesting::too_deep(body) {
        return Err(Box::new(hints::too_deep().at(text.location(text.line_start(line)))));
    }
    anchors::check(text)?;
    let most_nodes = body.len().min(2 * MAX_VALUES);
    let mut reader = Reader::new(text, allowance + NODE_COST * most_nodes + body.len());
    for document in serde_yaml::Deserializer::from_str(body) {
        let document = (&mut reader).deserialize(document).map_err(|error| {
            let complaint = format!("invalid YAML: {}", hints::without_positions(&error.to_string()));
            hints::unreadable(text, &complaint, error.location().map(|at| at.index()))
        })?;
        refuse_prose(&document, text)?;
        results.extend(visit(&document, text));
    }
    Ok(())
}

/// Almost any prose is a valid YAML string, so this is where an error page or a wrong file shows up.
fn refuse_prose(document: &Node<'_>, text: &Text<'_>) -> Checked<()> {
    let Node::Text(prose) = document else { return Ok(()) };
    let first_word = prose.split_whitespace().next().unwrap_or_default();
    let offset = text.position_of(prose).offset().or_else(|| text.body().find(first_word));
    Err(hints::unreadable(text, "this is plain text, not a Kubernetes object", offset))
}
