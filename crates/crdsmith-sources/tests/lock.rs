//! Writers of one lock file do not lose each other's pins.
#![cfg(test)]

use std::{fs, thread};

use crdsmith_sources::lock;

#[test]
fn concurrent_updates_all_arrive_and_leave_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crdsmith.lock");
    fs::write(&path, format!("format = 1\n[source.git0]\ncommit = '{}'\n", "a".repeat(40))).unwrap();
    let pin = lock::read(&path).unwrap().remove("git0").unwrap();
    let add_pins = |writer: usize| {
        for number in 0..25 {
            lock::update(&path, |pins| _ = pins.insert(format!("git-{writer}-{number}"), pin.clone())).unwrap();
        }
    };
    thread::scope(|scope| {
        for writer in 0..4 {
            scope.spawn(move || add_pins(writer));
        }
    });
    assert_eq!(lock::read(&path).unwrap().len(), 101);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
