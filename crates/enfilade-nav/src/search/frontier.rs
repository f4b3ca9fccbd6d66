//! The open list and tree of a best-first search, for methods that decide for themselves when to stop.

use std::collections::BinaryHeap;

use super::astar::move_cost;
use super::marks::Marks;
use super::open::Open;
use crate::{Costs, Graph, Place};

/// Equal routes differ by rounding, so a cost counts as lower only under this part of another.
pub(super) const CLEARLY_LESS: f64 = 1.0 - 1e-12;

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// Each reached place's cost and parent. The root is its own parent.
    tree: Marks<(f64, Place)>,
    open: BinaryHeap<Open>,
}

impl Frontier {
    pub(super) fn begin(&mut self, place_count: usize, root: Place) {
        self.tree.clear(place_count);
        self.open.clear();
        self.offer(root, root, 0.0, || 0.0);
    }

    /// Opens `place` if this way to it is the cheapest yet.
    #[inline]
    pub(super) fn offer(
        &mut self,
        parent: Place,
        place: Place,
        cost: f64,
        estimate: impl FnOnce() -> f64,
    ) {
        if self.tree.get(place).is_none_or(|known| cost < known.0 * CLEARLY_LESS)
            && self.tree.set(place, (cost, parent))
        {
            self.open.push(Open { priority: cost + estimate(), cost, place });
        }
    }

    /// The most promising open place.
    #[inline]
    pub(super) fn best(&mut self) -> Option<Open> {
        while self.open.peek().is_some_and(|top| top.cost > self.cost(top.place)) {
            self.open.pop();
        }
        self.open.peek().copied()
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Open> {
        self.best().and_then(|_| self.open.pop())
    }

    /// Takes the best place, and offers its neighbours.
    #[inline]
    pub(super) fn expand(
        &mut self,
        graph: &(impl Graph + ?Sized),
        costs: Option<&Costs>,
        mut estimate: impl FnMut(Place) -> f64,
    ) {
        let Some(Open { cost, place, .. }) = self.pop() else { return };
        graph.moves(place, |next, length| {
            self.offer(place, next, cost + move_cost(graph, costs, place, next, length), || {
                estimate(next)
            });
        });
    }

    /// Settles every place that can be reached from `root`, and counts them.
    pub(super) fn flood(
        &mut self,
        graph: &(impl Graph + ?Sized),
        costs: Option<&Costs>,
        root: Place,
    ) -> usize {
        self.begin(graph.place_count(), root);
        std::iter::from_fn(|| self.best().map(|_| self.expand(graph, costs, |_| 0.0))).count()
    }

    #[inline]
    pub(super) fn cost(&self, place: Place) -> f64 {
        self.tree.get(place).map_or(f64::INFINITY, |node| node.0)
    }

    pub(super) fn parent(&self, place: Place) -> Option<Place> {
        self.tree.get(place).map(|node| node.1).filter(|&parent| parent != place)
    }

    pub(super) fn has_reached(&self, place: Place) -> bool {
        self.tree.has(place)
    }

    /// From `end` to the root.
    pub(super) fn way_back(&self, end: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(end), |&place| self.parent(place))
    }

    /// Adds the way to `end`, without the root.
    pub(super) fn append_way(&self, end: Place, path: &mut Vec<Place>) {
        let joint = path.len();
        path.extend(self.way_back(end));
        path.pop();
        path[joint..].reverse();
    }
}
