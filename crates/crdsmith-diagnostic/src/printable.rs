//! Text for a terminal.

use std::fmt::{self, Write};

/// Displays text from the input with control characters escaped and its length limited, so that the text can neither
/// steer a terminal nor flood it.
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_CHARS: usize = 1000;
        let mut chars = self.0.chars();
        for c in chars.by_ref().take(MAX_CHARS) {
            if c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
                write!(f, "{}", c.escape_default())?;
            } else {
                f.write_char(c)?;
            }
        }
        chars.next().map_or(Ok(()), |_| f.write_str("..."))
    }
}
