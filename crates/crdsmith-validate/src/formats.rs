//! The values of `format` that an API server checks. It ignores all others, such as `int32` and `url`.

use std::net::Ipv6Addr;

use chrono::NaiveDate;

use crate::go::url::Url;
use crate::go::{duration, pattern};

pub(crate) struct Format {
    /// The format's name without hyphens, since the server takes `date-time` and `datetime` as one.
    name: &'static str,
    pub accepts: fn(&str) -> bool,
    pub example: &'static str,
}

pub(crate) fn find(name: &str) -> Option<&'static Format> {
    FORMATS.iter().find(|format| format.name.chars().eq(name.chars().filter(|c| *c != '-')))
}

const fn format(name: &'static str, accepts: fn(&str) -> bool, example: &'static str) -> Format {
    Format { name, accepts, example }
}

static FORMATS: [Format; 24] = [
    format("bsonobjectid", |text| is_hex(text, 24), "507f1f77bcf86cd799439011"),
    format("byte", is_base64, "aGVsbG8="),
    format("cidr", is_cidr, "192.0.2.0/24"),
    format("creditcard", is_credit_card, "4111 1111 1111 1111"),
    format("date", is_date, "2030-01-31"),
    format("datetime", is_date_time, "2030-01-31T12:00:00Z"),
    format("duration", |text| duration::parse_format(text).is_some(), "1h30m"),
    format("email", is_email, "ops@example.com"),
    format("hexcolor", |text| [3, 6].iter().any(|&n| is_hex(text.strip_prefix('#').unwrap_or(text), n)), "#ff8800"),
    format("hostname", is_hostname, "www.example.com"),
    format("ipv4", |text| is_ipv4(text) || (is_ipv6(text) && text.contains('.')), "192.0.2.1"),
    format("ipv6", is_ipv6, "2001:db8::1"),
    format("isbn", |text| is_isbn10(text) || is_isbn13(text), "978-0321751041"),
    format("isbn10", is_isbn10, "0321751043"),
    format("isbn13", is_isbn13, "978-0321751041"),
    format("mac", is_mac, "00:00:5e:00:53:01"),
    format("password", |_| true, "any text"),
    format("rgbcolor", is_rgb_color, "rgb(255, 136, 0)"),
    format("ssn", |text| matches(r"^\d{3}[- ]\d{2}[- ]\d{4}$", text), "123-45-6789"),
    format("uri", |text| Url::parse(text).is_some(), "https://example.com/path"),
    format("uuid", |text| uuid_digits(text).is_some(), "123e4567-e89b-42d3-a456-426614174000"),
    format("uuid3", |text| is_uuid_of_version(text, b'3'), "123e4567-e89b-32d3-a456-426614174000"),
    format("uuid4", |text| is_uuid_of_version(text, b'4'), "123e4567-e89b-42d3-a456-426614174000"),
    format("uuid5", |text| is_uuid_of_version(text, b'5'), "123e4567-e89b-52d3-a456-426614174000"),
];

/// Whether the text is a quantity, such as `500m` or `2Gi`.
pub(crate) fn is_quantity(text: &str) -> bool {
    !text.is_empty() && matches(r"^[+-]?\d*\.?\d*([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$", text.trim())
}

fn matches(pattern: &str, text: &str) -> bool {
    matches!(&*pattern::compile(pattern), Ok(regex) if regex.is_match(text))
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Whether the text is only digits, and their number is at most `largest`.
fn is_number_up_to(text: &str, largest: u32) -> bool {
    !text.starts_with('+') && text.parse().is_ok_and(|number: u32| number <= largest)
}

pub(crate) fn is_base64(text: &str) -> bool {
    let unpadded = text.trim_end_matches('=');
    !text.is_empty()
        && text.len().is_multiple_of(4)
        && text.len() - unpadded.len() <= 2
        && unpadded.chars().all(|c| c.is_ascii_alphanumeric() || c == '+' || c == '/')
}

/// Unlike Rust, the server takes leading zeros.
fn is_ipv4(text: &str) -> bool {
    text.split('.').count() == 4 && text.split('.').all(|part| is_number_up_to(part, 255))
}

fn is_ipv6(text: &str) -> bool {
    text.parse::<Ipv6Addr>().is_ok()
}

fn is_cidr(text: &str) -> bool {
    text.split_once('/').is_some_and(|(address, bits)| {
        (is_ipv4(address) && is_number_up_to(bits, 32)) || (is_ipv6(address) && is_number_up_to(bits, 128))
    })
}

fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)].into_iter().any(|(separator, digits)| {
        let bytes = text.split(separator).count() * digits / 2;
        matches!(bytes, 6 | 8 | 20) && text.split(separator).all(|group| is_hex(group, digits))
    })
}

fn is_date(text: &str) -> bool {
    matches(r"^\d{4}-\d\d-\d\d$", text) && text.parse::<NaiveDate>().is_ok()
}

fn is_date_time(text: &str) -> bool {
    text.split_once(['T', 't']).is_some_and(|(date, time)| {
        is_date(date) && matches(r"^([01]\d|2[0-3])(:[0-5]\d){2}(.\d+)?([zZ]|[+-]\d\d:\d\d)([tT]|$)", time)
    })
}

/// Takes `ops@example.com` and `Operations <ops@example.com>`.
fn is_email(text: &str) -> bool {
    let text = text.trim();
    let in_brackets = text.strip_suffix('>').and_then(|rest| rest.rsplit_once('<')).map(|(_, address)| address);
    let before_comment = text.strip_suffix(')').and_then(|rest| rest.split_once('(')).map(|(address, _)| address);
    let Some((local, domain)) = in_brackets.or(before_comment).unwrap_or(text).trim().rsplit_once('@') else {
        return false;
    };
    let is_word = |word: &str| !word.is_empty() && !word.contains(|c: char| c <= ' ' || "()<>[]:;@\\,\"".contains(c));
    let is_dotted = |part: &str| part.split('.').all(is_word);
    let is_between = |part: &str, open, close| part.len() > 2 && part.starts_with(open) && part.ends_with(close);
    (is_dotted(local) || is_between(local, '"', '"')) && (is_dotted(domain) || is_between(domain, '[', ']'))
}

/// The server takes letters and symbols of any script. A name without a dot may have a hyphen only in second place.
fn is_hostname(text: &str) -> bool {
    let is_legal =
        |c: char| c.is_ascii_alphanumeric() || "$+<=>^`|~".contains(c) || !(c.is_ascii() || c.is_whitespace());
    let is_label = |label: &str| {
        label.starts_with(is_legal) && label.ends_with(is_legal) && label.chars().all(|c| is_legal(c) || c == '-')
    };
    let has_valid_labels = match text.rsplit_once('.') {
        Some((labels, last)) => {
            labels.split('.').all(is_label) && last.chars().count() >= 2 && last.chars().all(char::is_alphabetic)
        }
        None => !text.is_empty() && text.chars().enumerate().all(|(index, c)| is_legal(c) || (index == 1 && c == '-')),
    };
    has_valid_labels && text.len() <= 255 && text.split('.').all(|label| label.len() <= 63)
}

fn uuid_digits(text: &str) -> Option<Vec<u8>> {
    let is_uuid = matches("^[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}$", text);
    is_uuid.then(|| text.bytes().filter(u8::is_ascii_hexdigit).collect())
}

fn is_uuid_of_version(text: &str, version: u8) -> bool {
    uuid_digits(text)
        .is_some_and(|digits| digits[12] == version && (version == b'3' || b"89abAB".contains(&digits[16])))
}

fn is_rgb_color(text: &str) -> bool {
    let channels = text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')')).unwrap_or_default();
    channels.split(',').count() == 3 && channels.split(',').all(|channel| is_number_up_to(channel.trim(), 255))
}

/// The digits of an ISBN, in which a final `X` stands for ten.
fn isbn_digits(text: &str, length: usize) -> Option<Vec<u32>> {
    let characters = text.chars().filter(|c| *c != '-' && !c.is_ascii_whitespace()).enumerate();
    let digits =
        characters.map(|(index, c)| if c == 'X' && index == 9 && length == 10 { Some(10) } else { c.to_digit(10) });
    digits.collect::<Option<Vec<_>>>().filter(|digits| digits.len() == length)
}

fn is_isbn10(text: &str) -> bool {
    let checksum = |digits: Vec<u32>| digits.iter().zip(1..).map(|(digit, weight)| digit * weight).sum::<u32>();
    isbn_digits(text, 10).is_some_and(|digits| checksum(digits).is_multiple_of(11))
}

fn is_isbn13(text: &str) -> bool {
    let weights = [1, 3].into_iter().cycle();
    let checksum = |digits: Vec<u32>| digits.iter().zip(weights).map(|(digit, weight)| digit * weight).sum::<u32>();
    isbn_digits(text, 13).is_some_and(|digits| checksum(digits).is_multiple_of(10))
}

/// Checks the length and the Luhn checksum, but not the issuer's prefix.
fn is_credit_card(text: &str) -> bool {
    let digits: Vec<u32> = text.chars().filter_map(|c| c.to_digit(10)).collect();
    let weighted = digits.iter().rev().zip([1, 2].into_iter().cycle()).map(|(digit, weight)| digit * weight);
    (13..=16).contains(&digits.len()) && weighted.map(|n| n / 10 + n % 10).sum::<u32>().is_multiple_of(10)
}
