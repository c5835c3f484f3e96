//! Collects the changes to one definition.

use crdsmith_schema::Gvk;

use crate::change::{Change, Impact};

/// Records changes, each at the current `path`. It records nothing where the old value equals the new.
pub(super) struct Recorder<'a> {
    pub gvk: &'a Gvk,
    pub path: String,
    /// Whether the current schema is in a `status` that the API server drops from a user's object.
    pub is_in_ignored_status: bool,
    pub changes: Vec<Change>,
}

impl<'a> Recorder<'a> {
    pub fn new(gvk: &'a Gvk) -> Self {
        Self { gvk, path: String::new(), is_in_ignored_status: false, changes: Vec::new() }
    }

    /// Records a change that concerns the programs that read a value, too.
    pub fn add(&mut self, impact: Impact, aspect: &str, values: [Option<String>; 2]) {
        self.push(impact, aspect, values, None);
    }

    /// As [`Self::add`], with the reason for the impact.
    pub fn explain(&mut self, impact: Impact, aspect: &str, values: [Option<String>; 2], note: &str) {
        self.push(impact, aspect, values, Some(note));
    }

    /// Records a change that concerns only those who write a value.
    pub fn constraint(&mut self, impact: Impact, aspect: &str, values: [Option<String>; 2]) {
        self.constraint_because(impact, aspect, values, None);
    }

    /// As [`Self::constraint`], with the reason for the impact if there is one.
    pub fn constraint_because(
        &mut self,
        impact: Impact,
        aspect: &str,
        values: [Option<String>; 2],
        note: Option<&str>,
    ) {
        if self.is_in_ignored_status && impact != Impact::Compatible {
            self.push(Impact::Compatible, aspect, values, Some("programs do not write the status"));
        } else {
            self.push(impact, aspect, values, note);
        }
    }

    /// Records a flag such as `served`, which lets more objects pass when it is set.
    pub fn permission(&mut self, aspect: &str, flags: [bool; 2]) {
        self.add(if flags[1] { Impact::Compatible } else { Impact::Breaking }, aspect, spelled(flags));
    }

    fn push(&mut self, impact: Impact, aspect: &str, values: [Option<String>; 2], note: Option<&str>) {
        if values[0] != values[1] {
            let change = Change::new(impact, self.gvk, &self.path, aspect, values);
            self.changes.push(Change { note: note.map(str::to_owned), ..change });
        }
    }
}

/// The old and the new value of a flag, for a report.
pub(super) fn spelled(flags: [bool; 2]) -> [Option<String>; 2] {
    flags.map(|flag| Some(flag.to_string()))
}
