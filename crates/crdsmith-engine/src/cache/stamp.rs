//! What the file system says of a file, as evidence that its content is unchanged.

use std::fs::Metadata;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// On Unix this includes the inode and its change time, which no program can set back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub size: u64,
    modified: Duration,
    changed: Duration,
    inode: u64,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let modified =
            metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
        #[cfg(unix)]
        let (changed, inode) = {
            use std::os::unix::fs::MetadataExt;
            let nanos = Duration::from_nanos(metadata.ctime_nsec().unsigned_abs());
            (Duration::from_secs(metadata.ctime().unsigned_abs()).saturating_add(nanos), metadata.ino())
        };
        #[cfg(not(unix))]
        let (changed, inode) = (modified, 0);
        Self { size: metadata.len(), modified, changed, inode }
    }

    /// The stamp, if any edit after `now` is sure to change it. A file system's clock moves in ticks, and two writes
    /// within one tick get the same time. Whole seconds are the sign of a coarse clock, whose ticks may be 2 s.
    pub fn if_reliable(self, now: SystemTime) -> Option<Self> {
        let tick = if self.changed.subsec_nanos() == 0 { Duration::from_secs(2) } else { Duration::from_millis(50) };
        let age = now.duration_since(UNIX_EPOCH).ok()?.checked_sub(self.changed)?;
        (age > tick).then_some(self)
    }
}
