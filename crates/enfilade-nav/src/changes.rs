//! Revisions, by which caches and paused searches learn that they are stale.

use crate::Place;

/// Older changes are forgotten, and whoever missed them rebuilds.
const REMEMBERED: usize = 4096;

/// A revision number, and the places that the latest revisions touched.
#[derive(Clone, Debug, Default)]
pub struct ChangeLog {
    revision: u64,
    /// A ring: revision `r + 1` touched `recent[r % REMEMBERED]`.
    recent: Vec<Place>,
}

impl ChangeLog {
    pub(crate) const UNCHANGED: &Self = &Self { revision: 0, recent: Vec::new() };

    /// A number that rises with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Notes a change at `place`.
    #[inline]
    pub fn record(&mut self, place: Place) {
        match self.recent.get_mut((self.revision % REMEMBERED as u64) as usize) {
            Some(slot) => *slot = place,
            None => self.recent.push(place),
        }
        self.revision += 1;
    }

    /// The places changed after `revision`, or `None` if any place may have.
    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = Place> + '_> {
        let missed = self.revision.checked_sub(revision)?;
        (missed <= self.recent.len() as u64).then(|| {
            (revision..self.revision).map(|r| self.recent[(r % REMEMBERED as u64) as usize])
        })
    }
}
