//! Sound that goes round walls, and not through them.

use enfilade_nav::{Place, Places, Vec3};

use crate::flood::Flood;

/// The height in metres of an ear, from which the last bend of a sound's way is looked for.
const EAR: f32 = 1.6;

/// A noise, as one listener hears it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    /// Metres on foot to the source.
    pub distance: f32,
    /// From 1 at the source to 0 at the end of its range.
    pub loudness: f32,
    /// Where it seems to come from: the source if that is in sight, or else the corner or doorway that it came round.
    pub seems_at: Vec3,
}

/// Spreads one noise at a time. It holds only scratch, so one serves a whole game.
#[derive(Clone, Debug, Default)]
pub struct Hearing {
    flood: Flood,
    /// The place and the rank of each listener in earshot, in order.
    waiting: Vec<(Place, usize)>,
    searched: usize,
}

impl Hearing {
    /// Tells `hear` the rank of each of `listeners` who is within `range` metres of `source` on foot, nearest first. Sound takes no link.
    pub fn spread(
        &mut self,
        level: &impl Places,
        source: Vec3,
        range: f32,
        listeners: &[Vec3],
        mut hear: impl FnMut(usize, Heard),
    ) {
        let near = listeners.iter().enumerate().filter(|it| it.1.is_within(range + 1.0, source));
        self.waiting.clear();
        self.waiting.reserve(listeners.len().max(64));
        self.waiting.extend(near.filter_map(|(rank, &at)| Some((level.place_at(at)?, rank))));
        self.waiting.sort_unstable();
        let mut waiting = self.waiting.len();
        (self.flood.only_walks, self.searched) = (true, 0);
        self.flood.begin(level, level.place_at(source));
        while let Some((place, distance)) = self.flood.next(level, range).filter(|_| waiting > 0) {
            self.searched += 1;
            let first = self.waiting.partition_point(|it| it.0 < place);
            for &(_, rank) in self.waiting[first..].iter().take_while(|it| it.0 == place) {
                let listener = listeners[rank];
                let is_in_sight = |spot: &Vec3| level.sees(listener.raised(EAR), spot.raised(EAR));
                let way = std::iter::successors(Some(place), |&at| {
                    Some(self.flood.before(at)).filter(|&before| before != at)
                });
                let bend = || {
                    way.map(|at| level.position(at))
                        .take_while(is_in_sight)
                        .last()
                        .unwrap_or(listener)
                };
                hear(
                    rank,
                    Heard {
                        distance,
                        loudness: (1.0 - distance / range).max(0.0),
                        seems_at: Some(source).filter(is_in_sight).unwrap_or_else(bend),
                    },
                );
                waiting -= 1;
            }
        }
    }

    /// How many places the last noise spread over.
    #[doc(hidden)]
    pub fn searched(&self) -> usize {
        self.searched
    }
}
