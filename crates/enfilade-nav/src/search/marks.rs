//! A value for some places, which can be forgotten at once.

use crate::Place;

#[derive(Clone, Debug, Default)]
pub(super) struct Marks<T> {
    /// A slot with another stamp is empty.
    slots: Vec<(u32, T)>,
    stamp: u32,
}

impl<T: Copy + Default> Marks<T> {
    pub(super) fn clear(&mut self, place_count: usize) {
        if self.slots.len() != place_count || self.stamp == u32::MAX {
            (self.slots, self.stamp) = (vec![(0, T::default()); place_count], 0);
        }
        self.stamp += 1;
    }

    #[inline]
    pub(super) fn get(&self, place: Place) -> Option<T> {
        self.slots.get(place.index()).filter(|slot| slot.0 == self.stamp).map(|slot| slot.1)
    }

    #[inline]
    pub(super) fn has(&self, place: Place) -> bool {
        self.get(place).is_some()
    }

    /// Whether `place` is one that can be marked.
    #[inline]
    pub(super) fn covers(&self, place: Place) -> bool {
        place.index() < self.slots.len()
    }

    /// False if there is no such place, which only a faulty graph can name.
    #[inline]
    pub(super) fn set(&mut self, place: Place, value: T) -> bool {
        self.slots.get_mut(place.index()).map(|slot| *slot = (self.stamp, value)).is_some()
    }
}
