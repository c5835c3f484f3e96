//! Decides whether to try a busy or unreliable server again, and waits.

use std::thread;
use std::time::Duration;

use crate::tool::Deadline;

const MAX_RETRIES: u32 = 3;
/// Each later wait is twice as long.
const FIRST_WAIT: Duration = Duration::from_millis(250);

/// The retries of one request.
pub(crate) struct Retries {
    used: u32,
    deadline: Deadline,
}

impl Retries {
    pub fn until(deadline: Deadline) -> Self {
        Self { used: 0, deadline }
    }

    /// Waits until the next attempt is due, which is no sooner than the server asked for.
    ///
    /// Returns `false` at once if the retries are used up, or if the wait would pass the deadline.
    pub fn wait(&mut self, retry_after: Option<Duration>) -> bool {
        let wait = (FIRST_WAIT * 2u32.pow(self.used)).max(retry_after.unwrap_or_default());
        if self.used == MAX_RETRIES || wait >= self.deadline.remaining() {
            return false;
        }
        self.used += 1;
        thread::sleep(wait);
        true
    }
}
