//! Reads source text as compilers do, sharing no code with what wrote it.

/// The value of a string literal that spans all of `source`, with the escapes of Python, Go and Java.
pub fn value(source: &str) -> Option<String> {
    let (value, rest) = until(source.strip_prefix('"')?, "\"")?;
    (rest.is_empty() && source.bytes().all(|byte| matches!(byte, b' '..=b'~'))).then_some(value)
}

/// The value of the text before the first `end` that is not escaped, and what follows that.
pub fn until<'a>(mut source: &'a str, end: &str) -> Option<(String, &'a str)> {
    let mut value = String::new();
    while !source.starts_with(end) {
        let code = |digits: Option<&str>, radix| char::from_u32(u32::from_str_radix(digits?, radix).ok()?);
        let (c, length) = match source.as_bytes() {
            [b'\\', b'\n', ..] => {
                source = &source[2..];
                continue;
            }
            [b'\\', c @ (b'\\' | b'"' | b'\'' | b'`' | b'$'), ..] => (char::from(*c), 2),
            [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', b'r', ..] => ('\r', 2),
            [b'\\', b't', ..] => ('\t', 2),
            [b'\\', b'u', b'd', b'8' | b'9' | b'a' | b'b', ..] => {
                let units = [2..6, 8..12].map(|digits| u16::from_str_radix(source.get(digits)?, 16).ok());
                (char::decode_utf16([units[0]?, units[1]?]).next()?.ok()?, 12)
            }
            [b'\\', b'u', ..] => (code(source.get(2..6), 16)?, 6),
            [b'\\', b'U', ..] => (code(source.get(2..10), 16)?, 10),
            [b'\\', ..] => (code(source.get(1..4), 8)?, 4),
            _ => source.chars().next().map(|c| (c, c.len_utf8()))?,
        };
        value.push(c);
        source = &source[length..];
    }
    Some((value, &source[end.len()..]))
}

/// What Java makes of Unicode escapes before it reads anything else. A backslash after an odd count of them starts none.
pub fn java_source(mut source: &str) -> Option<String> {
    let mut units = Vec::new();
    while let Some(c) = source.chars().next() {
        let length = if source.starts_with("\\u") {
            units.push(u16::from_str_radix(source.get(2..6)?, 16).ok()?);
            6
        } else {
            let length = if source.starts_with("\\\\") { 2 } else { c.len_utf8() };
            units.extend(source[..length].encode_utf16());
            length
        };
        source = &source[length..];
    }
    String::from_utf16(&units).ok()
}
