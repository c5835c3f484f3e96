//! Prints each document of some YAML files as a line of JSON. The C# tests read schemas through this, because .NET
//! has no YAML parser and crdsmith's own must not be the judge of its output.

use serde::Deserialize;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for path in std::env::args_os().skip(1) {
        for document in serde_yaml::Deserializer::from_slice(&std::fs::read(path)?) {
            let mut value = serde_yaml::Value::deserialize(document)?;
            // What a pass merges in may have a merge key of its own.
            let mut before = serde_yaml::Value::Null;
            while before != value {
                before.clone_from(&value);
                value.apply_merge()?;
            }
            println!("{}", serde_json::to_string(&value)?);
        }
    }
    Ok(())
}
