//! Lays out bracketed lists.

/// How a language writes the items between two brackets.
pub struct Layout {
    /// One level of indentation.
    pub indent: &'static str,
    /// How many bytes a line may have, for its items to stay on it.
    pub width: usize,
    /// Whether the last item has a comma. The closing bracket then has a line of its own.
    pub has_trailing_comma: bool,
}

impl Layout {
    /// The indentation of a line that is `depth` levels deep.
    pub fn margin(&self, depth: usize) -> String {
        self.indent.repeat(depth)
    }

    /// The items on one line if they fit there, and otherwise on a line each.
    pub fn group(&self, open: &str, items: &[String], close: &str, depth: usize) -> String {
        self.on_one_line(open, items, close, depth).unwrap_or_else(|| self.on_many_lines(open, items, close, depth))
    }

    /// The items on one line, if that line has room for a comma too. `open` is all that precedes them on the line.
    pub fn on_one_line(&self, open: &str, items: &[String], close: &str, depth: usize) -> Option<String> {
        let length = self.indent.len() * depth + open.len() + items.iter().map(|item| item.len() + 2).sum::<usize>();
        let fits = length + close.len() <= self.width && items.iter().all(|item| !item.contains('\n'));
        (fits || items.is_empty()).then(|| [open, &items.join(", "), close].concat())
    }

    /// Each item on a line of its own, one level deeper than `depth`.
    pub fn on_many_lines(&self, open: &str, items: &[String], close: &str, depth: usize) -> String {
        if items.is_empty() {
            return [open, close].concat();
        }
        let line_break = format!("\n{}", self.margin(depth + 1));
        let end = if self.has_trailing_comma { format!(",\n{}", self.margin(depth)) } else { String::new() };
        [open, &line_break, &items.join(&format!(",{line_break}")), &end, close].concat()
    }
}
