//! Durations, such as `1h30m`.

use chrono::TimeDelta;

const SECOND: i64 = 1_000_000_000;
const HOUR: i64 = 3600 * SECOND;

/// Reads a duration as Go's `time.ParseDuration` does. CEL's `duration()` uses this syntax.
pub(crate) fn parse(text: &str) -> Option<TimeDelta> {
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    if rest.is_empty() || rest == "0" {
        return (rest == "0").then(TimeDelta::zero);
    }
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut nanoseconds = 0_i64;
    while !rest.is_empty() {
        let (number, after_number) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, after_unit) = after_number.split_at(after_number.find(is_numeric).unwrap_or(after_number.len()));
        let scale = match unit {
            "ns" => 1,
            "us" | "µs" | "μs" => 1_000,
            "ms" => 1_000_000,
            "s" => SECOND,
            "m" => 60 * SECOND,
            "h" => HOUR,
            _ => return None,
        };
        nanoseconds = nanoseconds.checked_add(scaled(number, scale)?)?;
        rest = after_unit;
    }
    Some(TimeDelta::nanoseconds(if text.starts_with('-') { -nanoseconds } else { nanoseconds }))
}

/// The whole part is kept out of floating point, which would round it.
fn scaled(number: &str, scale: i64) -> Option<i64> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let whole: i64 = format!("0{whole}").parse().ok()?;
    let fraction: f64 = format!("0.{fraction}0").parse().ok()?;
    whole.checked_mul(scale)?.checked_add((fraction * scale as f64).round() as i64)
}

/// Reads a value of `format: duration`, which may also be words such as `3 days`. Any other text around such words is
/// ignored.
pub(crate) fn parse_format(text: &str) -> Option<TimeDelta> {
    if let Some(duration) = parse(text) {
        return Some(duration);
    }
    let (mut nanoseconds, mut rest) = (None, text);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let after_digits = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &rest[start..rest.len() - after_digits.len()];
        let from_word = after_digits.trim_ascii_start();
        rest = from_word.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == 'µ');
        if let Some(scale) = scale_of_word(&from_word[..from_word.len() - rest.len()].to_ascii_lowercase()) {
            let amount = digits.parse::<i64>().ok()?.wrapping_mul(scale);
            nanoseconds = Some(amount.wrapping_add(nanoseconds.unwrap_or(0)));
        }
    }
    nanoseconds.map(TimeDelta::nanoseconds)
}

fn scale_of_word(word: &str) -> Option<i64> {
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "µs"], "micro", 1_000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", HOUR),
        (&["d"], "day", 24 * HOUR),
        (&["w", "wk"], "week", 7 * 24 * HOUR),
    ];
    let unit = UNITS.iter().find(|(abbreviations, stem, _)| abbreviations.contains(&word) || word.starts_with(stem));
    unit.map(|(.., scale)| *scale)
}
