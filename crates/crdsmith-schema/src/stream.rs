//! From bytes to documents.

use std::cell::Cell;

use rayon::prelude::*;
use serde::de::DeserializeSeed;

use crate::lower::Typed;
use crate::node::Node;
use crate::problem::{Problem, Severity, Text};
use crate::reader::{NODE_COST, Reader};
use crate::{Parsed, anchors, crd, hints, nesting, openapi};

/// A long stream is cut into pieces of about this many bytes, which are read in parallel.
const PIECE: usize = 1 << 19;
/// What aliases may add to a source, beyond what its own length could hold.
const ALIAS_ALLOWANCE: usize = 16 << 20;
/// serde_yaml holds up to 320 bytes for each value of a document before it can be stopped.
const MOST_VALUES: usize = 4_000_000;

pub(crate) fn parse(bytes: &[u8]) -> Parsed {
    let (body, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some(problem) = unfit(&Text::new(&body, 0), malformed) {
        return Parsed { problems: vec![*problem], ..Parsed::default() };
    }
    let pieces = pieces(&body);
    let allowance = ALIAS_ALLOWANCE / pieces.len();
    let read = |&(body, lines_before): &(&str, usize)| {
        let mut parsed = Parsed::default();
        let outcome = read_piece(&Text::new(body, lines_before), allowance, &mut parsed);
        (parsed, outcome)
    };
    let mut whole = Parsed::default();
    for (mut parsed, outcome) in pieces.par_iter().with_max_len(1).map(read).collect::<Vec<_>>() {
        whole.definitions.append(&mut parsed.definitions);
        whole.problems.append(&mut parsed.problems);
        if let Err(problem) = outcome {
            whole.problems.push(*problem);
            break;
        }
    }
    whole
}

/// Why the text is not worth giving to a parser.
fn unfit(text: &Text<'_>, malformed: bool) -> Option<Box<Problem>> {
    if memchr::memchr(0, text.body.as_bytes()).is_some() {
        let help =
            "name a YAML or JSON file, saved as UTF-8 or as UTF-16 with a byte order mark, or a chart as `helm:FILE`";
        Some(Problem::error("this is binary data, not text", help, None))
    } else if malformed {
        let place = text.body.find(char::REPLACEMENT_CHARACTER).map(|offset| text.place(offset));
        Some(Problem::error("this text is not valid UTF-8", "save the file as UTF-8", place))
    } else if text.body.len() > MOST_VALUES && marks(text.body) > MOST_VALUES {
        let millions = MOST_VALUES / 1_000_000;
        let message =
            format!("this is past the limit of {millions} million values, counted as the characters `,:-?[{{`");
        Some(Problem::error(message, "split it into smaller files", None))
    } else if text.body.trim_start().is_empty() {
        let help = "if a command was to write CRDs here, check that it succeeded";
        Some(Box::new(Problem { severity: Severity::Warning, ..*Problem::error("this source is empty", help, None) }))
    } else {
        None
    }
}

/// Counts the characters that can bring a value, or a key and its value, wherever they stand.
fn marks(body: &str) -> usize {
    let is_mark = |byte: &u8| u8::from(matches!(byte, b',' | b':' | b'-' | b'?' | b'[' | b'{'));
    // Sums that fit a byte are taken many at a time.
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

fn read_piece(text: &Text<'_>, allowance: usize, parsed: &mut Parsed) -> Result<(), Box<Problem>> {
    if !text.body.trim_start().starts_with(['{', '[']) {
        return read_yaml(text, allowance, parsed);
    }
    // Flow-style YAML begins as JSON does, and so does a stream of JSON objects with `---` between them.
    read_json(text, parsed).or_else(|as_json| {
        *parsed = Parsed::default();
        let reach = |problem: &Problem| problem.place.as_ref().map(|place| (place.line, place.column));
        read_yaml(text, allowance, parsed)
            .map_err(|as_yaml| if reach(&as_yaml) > reach(&as_json) { as_yaml } else { as_json })
    })
}

fn read_json(text: &Text<'_>, parsed: &mut Parsed) -> Result<(), Box<Problem>> {
    let reader = Reader { text, budget: &Cell::new(usize::MAX) };
    let mut values = serde_json::Deserializer::from_str(text.body);
    while values.end().is_err() {
        let document = reader.deserialize(&mut values).map_err(|error| {
            let last_read = text.line_start(error.line().saturating_sub(1)) + error.column().saturating_sub(1);
            let offset = if error.is_eof() { text.body.len() } else { last_read };
            let complaint = format!("invalid JSON: {}", hints::without_positions(&error.to_string()));
            hints::unreadable(text, &complaint, Some(text.place(offset)))
        })?;
        accept(&document, text, parsed)?;
    }
    Ok(())
}

/// Stops at the first error, after which serde_yaml's iterator never ends.
fn read_yaml(text: &Text<'_>, allowance: usize, parsed: &mut Parsed) -> Result<(), Box<Problem>> {
    if let Some(line) = nesting::too_deep(text.body) {
        return Err(hints::too_deep(Some(text.place(text.line_start(line)))));
    }
    anchors::check(text)?;
    let nodes = text.body.len().min(2 * MOST_VALUES);
    let reader = Reader { text, budget: &Cell::new(allowance + NODE_COST * nodes + text.body.len()) };
    for document in serde_yaml::Deserializer::from_str(text.body) {
        let document = reader.deserialize(document).map_err(|error| {
            let complaint = format!("invalid YAML: {}", hints::without_positions(&error.to_string()));
            hints::unreadable(text, &complaint, error.location().map(|at| text.place(at.index())))
        })?;
        accept(&document, text, parsed)?;
    }
    Ok(())
}

fn accept(document: &Node<'_>, text: &Text<'_>, parsed: &mut Parsed) -> Result<(), Box<Problem>> {
    // Almost any prose is a YAML string, so this is where an error page or a wrong file shows up.
    if let Node::Text(prose) = document {
        let first_word = prose.split_whitespace().next().unwrap_or_default();
        let place = text.place_of(prose).or_else(|| text.body.find(first_word).map(|offset| text.place(offset)));
        return Err(hints::unreadable(text, "this is plain text, not a Kubernetes object", place));
    }
    crd::collect(document, text, parsed);
    openapi::collect(document, Typed(text), parsed);
    Ok(())
}
