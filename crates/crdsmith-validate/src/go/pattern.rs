//! Regular expressions in Go's syntax, run by the `regex` crate.
//!
//! The two syntaxes are close, but differ where real CRDs notice. In Go, `\d`, `\w`, `\s` and `\b` know only ASCII,
//! a `{` that starts no repetition is a plain character, and so are `[`, `&&` and a stray `-` within a class.

use std::sync::Arc;

use regex::Regex;

use crate::memo::Memo;

const MAX_REPETITIONS: u32 = 1000;

static COMPILED: Memo<Result<Regex, String>> = Memo::new(|pattern| {
    let translated = translate(pattern)?;
    Regex::new(&translated).map_err(|_| syntax_error(pattern).unwrap_or_else(|| "it is too large".to_owned()))
});

/// The compiled pattern, or the reason why it cannot be used.
pub(crate) fn compile(pattern: &str) -> Arc<Result<Regex, String>> {
    COMPILED.get(pattern)
}

/// Why Go would refuse the pattern. This is much quicker than compiling it.
pub(crate) fn syntax_error(pattern: &str) -> Option<String> {
    match translate(pattern) {
        Ok(translated) => {
            regex_syntax::ast::parse::Parser::new().parse(&translated).err().map(|e| e.kind().to_string())
        }
        Err(reason) => Some(reason),
    }
}

fn translate(pattern: &str) -> Result<String, String> {
    let mut translator = Translator { rest: pattern, output: String::new() };
    let mut follows_repetition = false;
    while !translator.rest.is_empty() {
        let is_repetition = translator.repetition()?;
        if is_repetition && follows_repetition {
            return Err("one repetition follows another, as in `a++`".to_owned());
        }
        if !is_repetition {
            translator.element()?;
        }
        follows_repetition = is_repetition;
    }
    Ok(translator.output)
}

struct Translator<'p> {
    rest: &'p str,
    output: String,
}

/// What an escape, or a member of a class, stands for.
enum Atom {
    Character(char),
    /// In the syntax of the `regex` crate.
    Class(String),
}

impl Translator<'_> {
    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    fn next_character(&mut self) -> Result<char, String> {
        let character = self.rest.chars().next().ok_or("it ends within a class or an escape")?;
        self.rest = &self.rest[character.len_utf8()..];
        Ok(character)
    }

    fn copy(&mut self, length: usize) {
        let (copied, rest) = self.rest.split_at(length);
        self.output.push_str(copied);
        self.rest = rest;
    }

    fn write(&mut self, atom: Atom) {
        match atom {
            Atom::Character(character) => regex_syntax::escape_into(&character.to_string(), &mut self.output),
            Atom::Class(class) => self.output.push_str(&class),
        }
    }

    /// Copies a repetition such as `*?` or `{1,3}`, and says whether there was one.
    fn repetition(&mut self) -> Result<bool, String> {
        if self.rest.starts_with(['*', '+', '?']) {
            self.copy(1);
        } else if let Some((length, largest)) = counted_repetition(self.rest) {
            if largest > MAX_REPETITIONS {
                return Err(format!("it repeats something more than {MAX_REPETITIONS} times"));
            }
            self.copy(length);
        } else {
            return Ok(false);
        }
        if self.rest.starts_with('?') {
            self.copy(1);
        }
        Ok(true)
    }

    fn element(&mut self) -> Result<(), String> {
        if self.skip(r"\Q") {
            let (quoted, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
            regex_syntax::escape_into(quoted, &mut self.output);
            self.rest = rest;
        } else if self.skip(r"\b") {
            self.output.push_str(r"(?-u:\b)");
        } else if self.skip(r"\B") {
            self.output.push_str(r"(?-u:\B)");
        } else if self.rest.starts_with(r"\A") || self.rest.starts_with(r"\z") {
            self.copy(2);
        } else if self.skip("(?P<")
            || (!self.rest.starts_with("(?<=") && !self.rest.starts_with("(?<!") && self.skip("(?<"))
        {
            // Go lets two groups share a name, and no check needs the name.
            self.rest = self.rest.split_once('>').ok_or("the name of a group has no end")?.1;
            self.output.push('(');
        } else if self.rest.starts_with("(?") {
            self.copy(2);
        } else if self.rest.starts_with(['(', ')', '|', '.', '^', '$']) {
            self.copy(1);
        } else if self.skip("[") {
            self.class()?;
        } else {
            let atom = self.atom()?;
            self.write(atom);
        }
        Ok(())
    }

    fn class(&mut self) -> Result<(), String> {
        let opening = if self.skip("^") { "[^" } else { "[" };
        self.output.push_str(opening);
        // A `]` in the first place is a member.
        loop {
            self.class_member()?;
            if self.skip("]") {
                self.output.push(']');
                return Ok(());
            }
        }
    }

    fn class_member(&mut self) -> Result<(), String> {
        if let Some((name, _)) = self.rest.strip_prefix("[:").and_then(|rest| rest.split_once(":]")) {
            self.copy("[::]".len() + name.len());
            return Ok(());
        }
        let first = self.atom()?;
        let is_range = matches!(first, Atom::Character(_)) && !self.rest.starts_with("-]") && self.skip("-");
        self.write(first);
        if is_range {
            let last @ Atom::Character(_) = self.atom()? else { return Err("a range ends in a class".to_owned()) };
            self.output.push('-');
            self.write(last);
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<Atom, String> {
        let character = self.next_character()?;
        if character != '\\' {
            return Ok(Atom::Character(character));
        }
        let class = |text: &str| Atom::Class(text.to_owned());
        Ok(match self.next_character()? {
            'd' => class("[0-9]"),
            'D' => class("[^0-9]"),
            'w' => class("[0-9A-Za-z_]"),
            'W' => class("[^0-9A-Za-z_]"),
            's' => class(r"[\t\n\f\r ]"),
            'S' => class(r"[^\t\n\f\r ]"),
            letter @ ('p' | 'P') => {
                let name = self.argument(1)?;
                let is_negated = (letter == 'P') != name.starts_with('^');
                class(&format!(r"\{}{{{}}}", if is_negated { 'P' } else { 'p' }, name.trim_start_matches('^')))
            }
            'x' => character_from_code(&self.argument(2)?, 16)?,
            digit @ '0'..='7' if digit == '0' || self.rest.starts_with(|c: char| c.is_digit(8)) => {
                let more: String = self.rest.chars().take(2).take_while(|c| c.is_digit(8)).collect();
                self.skip(&more);
                character_from_code(&format!("{digit}{more}"), 8)?
            }
            'a' => Atom::Character('\x07'),
            'f' => Atom::Character('\x0C'),
            'n' => Atom::Character('\n'),
            'r' => Atom::Character('\r'),
            't' => Atom::Character('\t'),
            'v' => Atom::Character('\x0B'),
            other if other.is_ascii() && !other.is_ascii_alphanumeric() => Atom::Character(other),
            other => return Err(format!(r"Go has no escape `\{other}`")),
        })
    }

    /// What follows `\p` or `\x`: text in braces, or else a fixed number of characters.
    fn argument(&mut self, length: usize) -> Result<String, String> {
        if !self.skip("{") {
            return (0..length).map(|_| self.next_character()).collect();
        }
        let (argument, rest) = self.rest.split_once('}').ok_or("an escape has no closing brace")?;
        self.rest = rest;
        Ok(argument.to_owned())
    }
}

/// The length of a leading `{2}`, `{2,}` or `{2,5}`, and its larger number.
fn counted_repetition(text: &str) -> Option<(usize, u32)> {
    let after_brace = text.strip_prefix('{')?;
    let (counts, after_counts) = after_brace.split_at(after_brace.find(|c: char| !c.is_ascii_digit() && c != ',')?);
    after_counts.strip_prefix('}')?;
    let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
    let least: u32 = least.parse().ok()?;
    let most = if most.is_empty() { least } else { most.parse().ok()? };
    Some((counts.len() + "{}".len(), least.max(most)))
}

fn character_from_code(digits: &str, radix: u32) -> Result<Atom, String> {
    let code = u32::from_str_radix(digits, radix).map_err(|_| format!("`{digits}` is not the code of a character"))?;
    // Go takes the code of a surrogate, which no string holds.
    Ok(Atom::Character(char::from_u32(code).unwrap_or(if code < 0xDC00 { '\u{D7FF}' } else { '\u{E000}' })))
}
