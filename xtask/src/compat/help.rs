//! Reads the commands and flags out of the text that `crdsmith -h` prints.

/// Entries start at column 2 or 6. Lines that are indented further continue an entry.
const CONTINUATION_INDENT: &str = "       ";

#[derive(Debug, Default, PartialEq)]
pub struct Help {
    pub commands: Vec<String>,
    pub flags: Vec<Flag>,
}

#[derive(Debug, PartialEq)]
pub struct Flag {
    /// The short name, the long name and the aliases, each with its dashes.
    pub names: Vec<String>,
    pub value: FlagValue,
}

#[derive(Debug, PartialEq)]
pub enum FlagValue {
    /// `--strict`
    None,
    /// `--force[=<BOOL>]`
    OptionalBool,
    /// `--java-layout <LAYOUT>`, with its possible values.
    OneOf(Vec<String>),
    /// `--include <GLOB>`
    Text,
}

pub fn parse(text: &str) -> Help {
    let mut help = Help::default();
    for (section, entry) in entries(text) {
        if section == "Commands:" {
            help.commands.extend(entry.split_whitespace().next().map(str::to_owned));
        } else if entry.starts_with('-') {
            help.flags.push(flag(&entry));
        }
    }
    help
}

/// Each entry, joined into one line, with the heading of its section.
fn entries(text: &str) -> Vec<(&str, String)> {
    let mut entries: Vec<(&str, String)> = Vec::new();
    let mut section = "";
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        if !line.starts_with(' ') {
            section = line;
        } else if !line.starts_with(CONTINUATION_INDENT) {
            // Two spaces end the names of a flag, even when its description starts on the next line.
            entries.push((section, format!("{} ", line.trim())));
        } else if let Some((_, entry)) = entries.last_mut() {
            entry.push(' ');
            entry.push_str(line.trim());
        }
    }
    entries
}

fn flag(entry: &str) -> Flag {
    let (signature, description) = entry.split_once("  ").unwrap_or((entry, ""));
    let description = description.split_whitespace().collect::<Vec<_>>().join(" ");

    let words = signature.split([' ', ',', '[']);
    let mut names: Vec<_> = words.filter(|word| word.starts_with('-')).map(str::to_owned).collect();
    names.extend(bracketed_list(&description, "alias"));
    names.extend(bracketed_list(&description, "aliases"));

    let possible_values = bracketed_list(&description, "possible values");
    let value = if signature.contains("[=<BOOL>]") {
        FlagValue::OptionalBool
    } else if !possible_values.is_empty() {
        FlagValue::OneOf(possible_values)
    } else if signature.contains('<') {
        FlagValue::Text
    } else {
        FlagValue::None
    };
    Flag { names, value }
}

/// The items of a list such as `[possible values: short, full]`.
fn bracketed_list(description: &str, label: &str) -> Vec<String> {
    let Some((_, rest)) = description.split_once(&format!("[{label}: ")) else {
        return Vec::new();
    };
    let list = rest.split(']').next().unwrap_or_default();
    list.split(", ").map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_flags_aliases_and_values_are_read_from_both_layouts() {
        let help = parse(
            "\
Usage: crdsmith [OPTIONS]
       crdsmith <COMMAND>

Commands:
  regen  Generate the packages, and
         more

Options:
  -f, --force[=<BOOL>]  Unlike --check, write
      --strict
          As --set <KEY> does
      --goPath <DIR>    A folder [alias:
                        --go-path]
      --layout <LAYOUT>
          A layout [default: full] [possible
          values: short, full]
",
        );
        let strings = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
        let flags = vec![
            Flag { names: strings(&["-f", "--force"]), value: FlagValue::OptionalBool },
            Flag { names: strings(&["--strict"]), value: FlagValue::None },
            Flag { names: strings(&["--goPath", "--go-path"]), value: FlagValue::Text },
            Flag { names: strings(&["--layout"]), value: FlagValue::OneOf(strings(&["short", "full"])) },
        ];
        assert_eq!(help, Help { commands: strings(&["regen"]), flags });
    }
}
