//! Dijkstra's search outward from some places, as far as a caller wants.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use enfilade_nav::{Graph, Place};

/// Places that it has room for from the start, so that a wider flood than before seldom allocates.
const ROOM: usize = 4096;

/// Scratch that costs only what the last flood reached to reset.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    /// For each place, the metres walked and the place before. The metres are inverted bits, so that a place
    /// which has not been reached holds 0, and scratch for a large level comes from the system untouched.
    best: Vec<[u32; 2]>,
    touched: Vec<Place>,
    /// The total with the heuristic, the place and its metres. Neither number is negative, so their bits sort as they do.
    open: BinaryHeap<Reverse<(u32, Place, u32)>>,
    /// Whether it leaves links out.
    pub(crate) only_walks: bool,
}

impl Flood {
    pub(crate) fn begin(&mut self, graph: &impl Graph, starts: impl IntoIterator<Item = Place>) {
        self.touched.drain(..).for_each(|place| self.best[place.index()][0] = 0);
        if self.best.len() != graph.place_count() {
            self.best = vec![[0; 2]; graph.place_count()];
        }
        self.open.clear();
        self.open.reserve(ROOM / 4);
        self.touched.reserve(ROOM);
        starts
            .into_iter()
            .filter(|&start| graph.is_open(start))
            .for_each(|start| self.reach(start, 0.0, start, f32::INFINITY, |_| 0.0));
    }

    #[inline]
    fn reach(
        &mut self,
        place: Place,
        walked: f32,
        from: Place,
        range: f32,
        heuristic: impl Fn(Place) -> f32,
    ) {
        let inverted = !walked.to_bits();
        let Some(known) = self.best.get_mut(place.index()).filter(|known| inverted > known[0])
        else {
            return;
        };
        let total = walked + heuristic(place);
        if total > range {
            return;
        } else if std::mem::replace(known, [inverted, from.0])[0] == 0 {
            self.touched.push(place);
        }
        self.open.push(Reverse((total.to_bits(), place, walked.to_bits())));
    }

    /// The nearest place that has not been given yet, and the metres to it, if that is within `range`.
    #[inline]
    pub(crate) fn next(&mut self, graph: &impl Graph, range: f32) -> Option<(Place, f32)> {
        self.next_where(graph, range, |_| true)
    }

    /// The same, by way of only the places that it `may_pass`.
    #[inline]
    pub(crate) fn next_where(
        &mut self,
        graph: &impl Graph,
        range: f32,
        may_pass: impl Fn(Place) -> bool,
    ) -> Option<(Place, f32)> {
        self.next_toward(graph, range, may_pass, |_| 0.0)
    }

    /// The same as A*. The `heuristic` may rise between calls, but must never overshoot; a place may then be given twice.
    #[inline]
    pub(crate) fn next_toward(
        &mut self,
        graph: &impl Graph,
        range: f32,
        may_pass: impl Fn(Place) -> bool,
        heuristic: impl Fn(Place) -> f32,
    ) -> Option<(Place, f32)> {
        loop {
            let Reverse((_, place, bits)) = self.open.pop()?;
            let walked = f32::from_bits(bits);
            if !bits == self.best[place.index()][0] && may_pass(place) {
                let only_walks = self.only_walks;
                let visit = |to, length: f64| {
                    self.reach(to, walked + length as f32, place, range, &heuristic)
                };
                if only_walks {
                    graph.walks(place, visit)
                } else {
                    graph.moves(place, visit)
                }
                return Some((place, walked));
            }
        }
    }

    /// The place before `place` on the way to it; a start comes after itself.
    pub(crate) fn before(&self, place: Place) -> Place {
        Place(self.best[place.index()][1])
    }
}
