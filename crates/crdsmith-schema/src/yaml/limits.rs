//! The limits on one document or one item of a List, which keep the refusal of any source quick and within 2 GiB.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crdsmith_diagnostic::{Diagnostic, codes};

use super::reader::NODE_COST;

pub(super) const MAX_DOCUMENT_BYTES: usize = 256 << 20;
/// serde_yaml holds up to 320 bytes for each value of a document before it can be stopped.
const MAX_VALUES: usize = 4_000_000;
/// Pieces with more values than this are parsed one at a time.
const MANY_VALUES: usize = 250_000;
/// What aliases may add to a short piece. A longer piece may have more.
const ALIAS_ALLOWANCE: usize = 16 << 20;
/// What aliases may add to all the pieces of a source, since what they expand to stays in memory.
const ALIAS_ALLOWANCE_OF_SOURCE: usize = 80 << 20;

/// What the pieces of one source share.
#[derive(Default)]
pub(super) struct Limits {
    added_by_aliases: AtomicUsize,
    turn_of_large_pieces: Mutex<()>,
}

/// Permission to parse one piece. No rayon call may be made while it is held, as the thread could then start on
/// another large piece and wait for itself.
pub(super) struct Permit<'a> {
    /// What the piece's nodes may cost.
    pub budget: usize,
    cost_without_aliases: usize,
    limits: &'a Limits,
    _turn: Option<MutexGuard<'a, ()>>,
}

impl Limits {
    pub fn admit(&self, piece: &[u8]) -> Result<Permit<'_>, Box<Diagnostic>> {
        if piece.len() > MAX_DOCUMENT_BYTES {
            return Err(Box::new(too_long()));
        }
        let values = count_value_marks(piece);
        if values > MAX_VALUES {
            let limit = format!("{} million values, counted as the characters `,:-?[{{`", MAX_VALUES / 1_000_000);
            return Err(Box::new(past_limit(&limit)));
        }
        let take_turn = || self.turn_of_large_pieces.lock().unwrap_or_else(PoisonError::into_inner);
        let turn = (values > MANY_VALUES).then(take_turn);
        // A mark brings at most a key and a value. An escape such as `\L` is longer when it is read.
        let cost_without_aliases = NODE_COST * 2 * (values + 1) + piece.len() + piece.len() / 2;
        let left_to_source = ALIAS_ALLOWANCE_OF_SOURCE.saturating_sub(self.added_by_aliases.load(Ordering::Relaxed));
        let allowance = left_to_source.min(ALIAS_ALLOWANCE.saturating_add(piece.len().saturating_mul(NODE_COST)));
        Ok(Permit { budget: cost_without_aliases + allowance, cost_without_aliases, limits: self, _turn: turn })
    }
}

impl Permit<'_> {
    pub fn record_unspent(&self, unspent: usize) {
        let added = (self.budget - unspent).saturating_sub(self.cost_without_aliases);
        self.limits.added_by_aliases.fetch_add(added, Ordering::Relaxed);
    }
}

pub(super) fn too_long() -> Diagnostic {
    past_limit(&format!("{} MiB", MAX_DOCUMENT_BYTES >> 20))
}

fn past_limit(limit: &str) -> Diagnostic {
    let message = format!("a document here is past the limit of {limit}");
    Diagnostic::error(codes::DOCUMENT_PAST_LIMIT, message, "split it into smaller documents")
}

/// Counts the characters that can bring a value, or a key and its value, wherever they stand.
fn count_value_marks(bytes: &[u8]) -> usize {
    let is_mark = |byte: &u8| u8::from(matches!(byte, b',' | b':' | b'-' | b'?' | b'[' | b'{'));
    // The sum of a short chunk fits in a byte, so the compiler can add many bytes with one instruction.
    bytes.chunks(128).map(|chunk| usize::from(chunk.iter().map(is_mark).sum::<u8>())).sum()
}
