//! Works out, from the name of a pin in the lock, what a source's text was before someone edited it.

use super::Versioned;
use crate::Request;
use crate::source::{Origin, Source};

impl Request<'_> {
    /// The text that this source had when it was pinned under `pin_name`, if only its version has changed since.
    pub fn at_version_of_pin(&self, pin_name: &str) -> Option<String> {
        let pinned_text = pin_name.split(" (query ").next()?;
        let pinned = Versioned::of(&Request { text: pinned_text.as_ref(), ..*self })?;
        let own = Versioned::of(self).filter(|own| own.name == pinned.name)?;
        let text = match pinned.written_version().as_str() {
            "" => own.without_version(),
            version => own.with_version(version).ok()?,
        };
        let has_that_pin = Request { text: text.as_ref(), ..*self }.pin_name()? == pin_name;
        has_that_pin.then_some(text)
    }

    /// The text of the source that is pinned under `pin_name`, supposing that this source has replaced it.
    ///
    /// A git repository's pin has no path. So the text is known only if this source is in git too, and lends its path.
    pub fn in_place_of_pin(&self, pin_name: &str) -> Option<String> {
        let pinned = Request { text: pin_name.as_ref(), ..*self };
        let (Ok(Source::Fetched(own)), Ok(Source::Fetched(other))) = (Source::parse(self), Source::parse(&pinned))
        else {
            return None;
        };
        let separator = if pin_name.starts_with("git+") && !pin_name.contains('#') { "#:" } else { ":" };
        match (own.origin, other.origin) {
            (Origin::Git(own), Origin::Git(_)) => Some(format!("{pin_name}{separator}{}", own.path)),
            (Origin::GitChart(own), Origin::Git(_)) => Some(format!("helm:{pin_name}{separator}{}", own.path)),
            (_, Origin::Url(_) | Origin::RemoteChart { .. }) => Some(pin_name.to_owned()),
            _ => None,
        }
    }
}
