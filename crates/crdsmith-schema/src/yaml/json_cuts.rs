//! Where JSON can be cut: between the values of a stream, and between the items of a List.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::hints;
use super::split::{Content, Cut, ListHeader, PIECE, State, Window, list_header};

/// The end of the first few objects or arrays, if at least one of them ends within the bytes.
pub(super) fn end_of_values(bytes: &[u8]) -> Option<usize> {
    let mut end = end_of_first_value(bytes)?;
    while let Some(length) = end_of_first_value(&bytes[end..]).filter(|_| end < PIECE) {
        end += length;
    }
    Some(end)
}

pub(super) fn end_of_first_value(bytes: &[u8]) -> Option<usize> {
    let mut cursor = Cursor { bytes, offset: 0 };
    if !matches!(cursor.peek().ok()?, b'{' | b'[') {
        return None;
    }
    cursor.value::<IgnoredAny>().ok().map(|_| cursor.offset)
}

/// Cuts before the `[` of the items, if the document is a List or an array of objects.
pub(super) fn list_start(head: &[u8]) -> Option<Cut> {
    let mut cursor = Cursor { bytes: head, offset: 0 };
    let is_in_object = cursor.take(b'{').is_ok();
    let (mut api_version, mut kind) = (None::<String>, None::<String>);
    if is_in_object {
        loop {
            match cursor.key().ok()?.as_str() {
                "items" => break,
                "apiVersion" => api_version = cursor.value().ok()?,
                "kind" => kind = cursor.value().ok()?,
                _ => cursor.skip_value().ok()?,
            }
            cursor.take(b',').ok()?;
        }
    }
    let length = cursor.offset;
    cursor.take(b'[').and_then(|()| cursor.take(b'{')).ok()?;
    let header = list_header(api_version.as_deref(), kind.as_deref())?;
    Some(Cut { length, content: Content::Skipped, next: State::JsonItems { header, is_in_object } })
}

/// The window starts at the `[` or `,` before an item, or at the `]` after the last item.
pub(super) fn items(window: Window<'_>, header: &ListHeader, is_in_object: bool) -> Option<Cut> {
    let mut cursor = Cursor { bytes: window.bytes, offset: 0 };
    let mut length = 0;
    let outcome = loop {
        match cursor.peek() {
            Ok(b']') if length == 0 => break cursor.end_of_list(is_in_object),
            Ok(b'[' | b',') if length < PIECE => cursor.offset += 1,
            Ok(_) => break Err(cursor.unexpected("expected `,` or `]`")),
            Err(stop) => break Err(stop),
        }
        match cursor.skip_value().and_then(|()| cursor.expect_one_of(b",]")) {
            Ok(()) => length = cursor.offset,
            Err(stop) => break Err(stop),
        }
    };
    let broken = |complaint: String, offset: usize| {
        // Only what is near the error is worth showing.
        let length = window.bytes.len().min(offset + 200);
        Cut { length, content: Content::Broken { complaint, offset }, next: State::Documents }
    };
    match outcome {
        // Whatever stopped the loop is met again by the next call.
        _ if length > 0 => {
            let next = State::JsonItems { header: header.clone(), is_in_object };
            Some(Cut { length, content: Content::JsonItems(header.clone()), next })
        }
        Ok(()) => Some(Cut { length: cursor.offset, content: Content::Skipped, next: State::Documents }),
        Err(Stop::End) => window.end().map(|end| broken("invalid JSON: EOF while parsing a list".into(), end)),
        Err(Stop::Invalid { complaint, offset }) => Some(broken(format!("invalid JSON: {complaint}"), offset)),
    }
}

/// The offset of the last byte that serde_json read before an error.
pub(super) fn error_offset(bytes: &[u8], error: &serde_json::Error) -> usize {
    if error.is_eof() {
        return bytes.len();
    }
    let line_break_above = error.line().checked_sub(2).and_then(|index| memchr::memchr_iter(b'\n', bytes).nth(index));
    line_break_above.map_or(0, |newline| newline + 1) + error.column().saturating_sub(1)
}

/// Why a [`Cursor`] cannot go on.
enum Stop {
    End,
    Invalid { complaint: String, offset: usize },
}

/// Steps over the punctuation of the outermost object and array. serde_json reads everything between.
struct Cursor<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    /// Moves to the next byte that is not white space.
    fn peek(&mut self) -> Result<u8, Stop> {
        let rest = self.bytes[self.offset..].trim_ascii_start();
        self.offset = self.bytes.len() - rest.len();
        rest.first().copied().ok_or(Stop::End)
    }

    fn expect_one_of(&mut self, allowed: &[u8]) -> Result<(), Stop> {
        if allowed.contains(&self.peek()?) {
            return Ok(());
        }
        let allowed: Vec<_> = allowed.iter().map(|&byte| format!("`{}`", char::from(byte))).collect();
        Err(self.unexpected(&format!("expected {}", allowed.join(" or "))))
    }

    fn take(&mut self, byte: u8) -> Result<(), Stop> {
        self.expect_one_of(&[byte])?;
        self.offset += 1;
        Ok(())
    }

    fn value<T: Deserialize<'a>>(&mut self) -> Result<T, Stop> {
        let rest = &self.bytes[self.offset..];
        let mut values = serde_json::Deserializer::from_slice(rest).into_iter();
        let value = values.next().ok_or(Stop::End)?.map_err(|error| {
            let complaint = hints::without_positions(&error.to_string());
            let offset = self.offset + error_offset(rest, &error);
            // A number such as `1.` that the window cuts off is invalid, but the rest of it may yet come.
            if offset + 1 >= self.bytes.len() { Stop::End } else { Stop::Invalid { complaint, offset } }
        })?;
        self.offset += values.byte_offset();
        Ok(value)
    }

    fn skip_value(&mut self) -> Result<(), Stop> {
        self.value::<IgnoredAny>().map(drop)
    }

    /// A key and its colon.
    fn key(&mut self) -> Result<String, Stop> {
        let key = self.value()?;
        self.take(b':')?;
        Ok(key)
    }

    /// The `]` after the items, and the fields of the List that follow.
    fn end_of_list(&mut self, is_in_object: bool) -> Result<(), Stop> {
        self.take(b']')?;
        if !is_in_object {
            return Ok(());
        }
        while self.peek()? == b',' {
            self.offset += 1;
            self.key()?;
            self.skip_value()?;
        }
        self.take(b'}')
    }

    fn unexpected(&self, complaint: &str) -> Stop {
        Stop::Invalid { complaint: complaint.to_owned(), offset: self.offset }
    }
}
