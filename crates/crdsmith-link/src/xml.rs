//! Adds elements to an XML file, and leaves the rest of its text as it is.

use std::ops::Range;

use roxmltree::{Document, Node};

use crate::Result;
use crate::manifest::Manifest;

/// Text to put in place of a part of a file.
pub(crate) struct Splice {
    pub range: Range<usize>,
    pub text: String,
    /// The change, in words.
    pub change: String,
}

pub(crate) fn parse(manifest: &Manifest) -> Result<Document<'_>> {
    Document::parse(&manifest.text).map_err(|error| manifest.invalid(error))
}

/// Makes the change, if any, that `decide` derives from the root element.
pub(crate) fn edit(manifest: &mut Manifest, decide: impl FnOnce(Node<'_, '_>) -> Option<Splice>) -> Result<()> {
    let splice = decide(parse(manifest)?.root_element());
    if let Some(Splice { range, text, change }) = splice {
        manifest.text.replace_range(range, &text);
        manifest.record(change);
    }
    Ok(())
}

/// The elements at the end of a path of element names, such as `["dependencies", "dependency"]`.
pub(crate) fn select<'a, 'input>(start: Node<'a, 'input>, path: &[&str]) -> Vec<Node<'a, 'input>> {
    path.iter().fold(vec![start], |parents, name| {
        parents.iter().flat_map(Node::children).filter(|child| child.tag_name().name() == *name).collect()
    })
}

/// The text of the first child element of this name.
pub(crate) fn child_text<'a>(parent: Node<'a, '_>, name: &str) -> Option<&'a str> {
    select(parent, &[name]).first()?.text().map(str::trim)
}

/// The lines of an element with this content. Here a tab stands for one level of indentation.
pub(crate) fn element(name: &str, content: &str) -> String {
    format!("<{name}>\n\t{}\n</{name}>", content.replace('\n', "\n\t"))
}

/// Appends `lines` to the element at `path` below `parent`, and creates the elements of the path that are missing.
pub(crate) fn append(parent: Node<'_, '_>, path: &[&str], lines: &str, change: String) -> Splice {
    if let Some((name, rest)) = path.split_first()
        && let Some(&child) = select(parent, &[name]).first()
    {
        return append(child, rest, lines, change);
    }
    let lines = path.iter().rev().fold(lines.to_owned(), |content, name| element(name, &content));
    let root = parent.document().root_element();
    let level = root.first_element_child().map(indentation).filter(|it| !it.is_empty()).unwrap_or("  ");
    let own_indentation = indentation(parent);
    let new_line = format!("\n{own_indentation}{level}");
    let content = new_line.clone() + &lines.replace('\t', level).replace('\n', &new_line);

    let Range { start, end } = parent.range();
    let source = &parent.document().input_text()[start..end];
    let (range, text) = match source.rfind("</").filter(|_| !source.ends_with("/>")) {
        Some(closing_tag) => {
            let content_end = source[..closing_tag].trim_end().len();
            let has_own_line = source[content_end..closing_tag].contains('\n');
            let text = if has_own_line { content } else { format!("{content}\n{own_indentation}") };
            (start + content_end..start + content_end, text)
        }
        None => (end - "/>".len()..end, format!(">{content}\n{own_indentation}</{}>", parent.tag_name().name())),
    };
    Splice { range, text, change }
}

/// The white space at the start of the line on which an element opens.
fn indentation<'input>(element: Node<'_, 'input>) -> &'input str {
    let before = &element.document().input_text()[..element.range().start];
    let line = before.rsplit('\n').next().unwrap_or_default();
    &line[..line.len() - line.trim_start().len()]
}
