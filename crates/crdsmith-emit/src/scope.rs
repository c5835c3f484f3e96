//! Settles names so that no two things in a scope get the same name.

use std::borrow::Cow;

use crdsmith_model::naming::{shortened, tag};
use foldhash::HashMap;

/// Leaves room for an extension within the 200 bytes that a file's name may have.
const LONGEST_STEM: usize = 180;

/// A wish for a name.
#[derive(Clone, Debug)]
pub struct Claim<'a> {
    /// The name.
    pub wish: Cow<'a, str>,
    /// The names that come with it, as a prefix and a suffix for each. They must all be free too.
    pub derived: &'static [(&'static str, &'static str)],
}

impl<'a> Claim<'a> {
    /// A wish for one name alone.
    pub fn new(wish: impl Into<Cow<'a, str>>) -> Self {
        Self { wish: wish.into(), derived: &[] }
    }
}

/// How to name a thing whose wish is taken. Both parts come from the thing itself, never from the order of visits.
#[derive(Debug)]
pub struct Fallback {
    /// A readable name to try next.
    pub second: String,
    /// Text that no other thing in the scope has. If `second` is taken too, a tag of this is appended to it.
    pub identity: String,
}

/// The answer to a [`Claim`].
#[derive(Clone, Debug)]
pub struct Settled<'a> {
    /// The name.
    pub name: Cow<'a, str>,
    /// If another claim has the name wished for: that claim's index among all of the scope's claims, and the name.
    pub lost_to: Option<(usize, String)>,
}

/// A set of names that must differ.
#[derive(Debug, Default)]
pub struct Scope<'a> {
    /// Each name, with the claim that took it unless it is reserved.
    taken: HashMap<Cow<'a, str>, Option<usize>>,
    /// How many claims have been made so far.
    claim_count: usize,
    of_files: bool,
}

impl<'a> Scope<'a> {
    /// A scope of identifiers.
    pub fn new(reserved: &[&'a str]) -> Self {
        Self::default().reserving(reserved)
    }

    /// A scope of identifiers in which the names in `taken` are not available.
    pub fn beside(taken: impl IntoIterator<Item = Cow<'a, str>>) -> Self {
        Self { taken: taken.into_iter().map(|name| (name, None)).collect(), ..Self::default() }
    }

    /// A scope of names for files or folders. Names that differ only in case clash, long names are shortened, and
    /// the names of Windows' devices are taken.
    pub fn of_files(reserved: &[&'a str]) -> Self {
        Self { of_files: true, ..Self::default() }.reserving(reserved)
    }

    fn reserving(mut self, reserved: &[&'a str]) -> Self {
        for &name in reserved {
            self.taken.insert(self.key(name.into()), None);
        }
        self
    }

    /// Grants claims in order. Every wish is tried before any fallback, so no fallback takes another claim's wish.
    pub fn settle(&mut self, claims: Vec<Claim<'a>>, fallback: impl Fn(usize) -> Fallback) -> Vec<Settled<'a>> {
        let first = self.claim_count;
        self.claim_count += claims.len();
        self.taken.reserve(claims.iter().map(|claim| 1 + claim.derived.len()).sum());
        let mut losers = Vec::new();
        let mut settled = Vec::with_capacity(claims.len());
        for (index, Claim { wish, derived }) in claims.into_iter().enumerate() {
            let name = self.fitted(wish);
            let outcome = self.take(name.clone(), derived, first + index);
            if outcome.is_err() {
                losers.push((index, derived));
            }
            settled.push(Settled { lost_to: outcome.err().flatten().map(|rival| (rival, name.to_string())), name });
        }
        for (index, derived) in losers {
            let Fallback { second, mut identity } = fallback(index);
            let mut name = self.fitted(second.clone().into());
            while self.take(name.clone(), derived, first + index).is_err() {
                name = self.fitted(format!("{}_{}", second.trim_end_matches('_'), tag(&identity)).into());
                identity.push('\0');
            }
            settled[index].name = name;
        }
        settled
    }

    /// Gives each of `wishes` a distinct name, and returns the names in the order of the wishes.
    ///
    /// Wishes are granted from the lowest `rank` to the highest, and equal ranks in their own order. `rank` and
    /// `fallback` take an index into `wishes`.
    pub fn settle_ranked<Rank: Ord>(
        &mut self,
        wishes: &[Cow<'a, str>],
        rank: impl Fn(usize) -> Rank,
        fallback: impl Fn(usize) -> Fallback,
    ) -> Vec<Cow<'a, str>> {
        let mut order: Vec<usize> = (0..wishes.len()).collect();
        order.sort_by_cached_key(|&index| rank(index));
        let claims = order.iter().map(|&index| Claim::new(wishes[index].clone())).collect();
        let settled = self.settle(claims, |position| fallback(order[position]));
        let mut names = vec![Cow::Borrowed(""); wishes.len()];
        for (index, settled) in order.into_iter().zip(settled) {
            names[index] = settled.name;
        }
        names
    }

    /// Takes a name with all that derive from it, or none. The error is the claim that has the name, unless the
    /// name is reserved.
    fn take(&mut self, name: Cow<'a, str>, derived: &[(&str, &str)], index: usize) -> Result<(), Option<usize>> {
        if self.of_files && is_windows_device(&name) {
            return Err(None);
        }
        let derive = |&(prefix, suffix): &(&str, &str)| self.key([prefix, &name, suffix].concat().into());
        let others: Vec<_> = derived.iter().map(derive).collect();
        let key = self.key(name);
        if let Some(&rival) = [&key].into_iter().chain(&others).find_map(|key| self.taken.get(key)) {
            return Err(rival);
        }
        self.taken.extend([key].into_iter().chain(others).map(|key| (key, Some(index))));
        Ok(())
    }

    fn key(&self, name: Cow<'a, str>) -> Cow<'a, str> {
        if self.of_files { name.to_lowercase().into() } else { name }
    }

    /// Shortens a file's name to the length that file systems allow.
    fn fitted(&self, name: Cow<'a, str>) -> Cow<'a, str> {
        if self.of_files && name.len() > LONGEST_STEM {
            shortened(name.into_owned(), LONGEST_STEM).into()
        } else {
            name
        }
    }
}

/// Whether Windows takes the name for a device, whatever extension follows it.
pub fn is_windows_device(name: &str) -> bool {
    let is = |text: &[u8], device: &str| text.eq_ignore_ascii_case(device.as_bytes());
    match name.as_bytes() {
        whole @ [_, _, _] => ["con", "prn", "aux", "nul"].iter().any(|device| is(whole, device)),
        [stem @ .., b'0'..=b'9'] => is(stem, "com") || is(stem, "lpt"),
        _ => false,
    }
}
