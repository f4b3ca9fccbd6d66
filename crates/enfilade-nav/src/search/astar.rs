//! A* on any graph.

use std::collections::BinaryHeap;

use super::marks::Marks;
use super::open::Open;
use super::pause::Pause;
use super::{Query, Search, SearchError, Status};
use crate::{Costs, Estimate, Graph, Place};

/// A field is rounded to f32, and may come from the grid kernel; this part of it never overshoots.
const GUIDE_TRUST: f64 = 0.999;

/// An estimate of at least this much means that there is no way to the goal.
const NO_WAY: f64 = f32::MAX as f64 * GUIDE_TRUST;

/// A* on any [`Graph`], in f64. On a [`Grid`](crate::Grid), [`GridSearch`](crate::GridSearch) is faster.
///
/// ```
/// use enfilade_nav::{AStar, Grid, Place, Query, Search, Status};
///
/// let (grid, mut search) = (Grid::new(3, 3)?, AStar::new());
/// assert_eq!(search.find(&grid, &Query::new(Place(0), Place(8)))?, Status::Complete);
/// assert_eq!(search.path(), [Place(0), Place(4), Place(8)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AStar<E = ()> {
    estimate: E,
    estimate_weight: f64,
    nodes: Nodes,
    open: BinaryHeap<Open>,
    /// The best end for a partial path so far: its separation from the goal, its cost, and itself.
    nearest: (f64, f64, Place),
    pause: Option<Pause>,
    path: Vec<Place>,
    expanded: usize,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cost: f64,
    parent: Place,
}

/// Kept as plain words, which the system hands out zeroed and untouched. So a first search on a large level pays only for where it goes.
#[derive(Clone, Debug, Default)]
struct Nodes(Marks<[u32; 3]>);

impl Nodes {
    #[inline]
    fn get(&self, place: Place) -> Option<Node> {
        let [low, high, parent] = self.0.get(place)?;
        let cost = f64::from_bits(u64::from(high) << 32 | u64::from(low));
        Some(Node { cost, parent: Place(parent) })
    }

    #[inline]
    fn set(&mut self, place: Place, Node { cost, parent }: Node) {
        self.0.set(place, [cost.to_bits() as u32, (cost.to_bits() >> 32) as u32, parent.0]);
    }
}

/// A negative or NaN result from a faulty graph counts as 0, so that no search can loop.
#[inline]
pub(super) fn move_cost(
    graph: &(impl Graph + ?Sized),
    costs: Option<&Costs>,
    from: Place,
    to: Place,
    length: f64,
) -> f64 {
    (length * costs.map_or(1.0, |costs| costs.rate_between(from, to)) + graph.toll(from, to))
        .max(0.0)
}

impl Default for AStar {
    fn default() -> Self {
        Self::new()
    }
}

impl AStar {
    /// A search that finds the cheapest path.
    pub fn new() -> Self {
        Self::weighted(1.0)
    }

    /// A search that multiplies its estimate by `weight`.
    ///
    /// At 0 it is Dijkstra's. Above 1 it does less work, and its path costs at most `weight` times the least.
    pub fn weighted(weight: f64) -> Self {
        Self {
            estimate: (),
            estimate_weight: weight.max(0.0).min(1e12),
            nodes: Nodes::default(),
            open: BinaryHeap::new(),
            nearest: (f64::INFINITY, 0.0, Place(0)),
            pause: None,
            path: Vec::new(),
            expanded: 0,
        }
    }

    /// The same search with another estimate than the graph's own, such as a [`Metric`](crate::Metric).
    pub fn estimating<E>(self, estimate: E) -> AStar<E> {
        let Self { estimate: (), estimate_weight, nodes, open, nearest, path, expanded, .. } = self;
        AStar { estimate, estimate_weight, nodes, open, nearest, pause: None, path, expanded }
    }
}

impl<E> AStar<E> {
    /// [`Search::path`], without naming the kind of graph.
    pub fn path(&self) -> &[Place] {
        &self.path
    }

    /// [`Search::expanded`], without naming the kind of graph.
    pub fn expanded(&self) -> usize {
        self.expanded
    }

    fn begin(&mut self, place_count: usize, from: Place) {
        self.nodes.0.clear(place_count);
        self.nodes.set(from, Node { cost: 0.0, parent: from });
        self.open.clear();
        self.open.push(Open { priority: 0.0, cost: 0.0, place: from });
        self.nearest = (f64::INFINITY, 0.0, from);
    }

    fn run<G: Graph + ?Sized>(&mut self, graph: &G, query: &Query) -> Status
    where
        E: Estimate<G>,
    {
        let mut budget = query.budget;
        while let Some(&Open { cost, place, .. }) = self.open.peek() {
            let is_current = self.nodes.get(place).is_some_and(|node| cost <= node.cost);
            if is_current && place == query.to {
                self.trace_back(place);
                return Status::Complete;
            }
            if is_current && budget == 0 {
                self.pause = Some(Pause::new(graph, query));
                return Status::OutOfBudget;
            }
            self.open.pop();
            if is_current {
                budget -= 1;
                self.expand(graph, query, place, cost);
            }
        }
        if !query.partial {
            return Status::Unreachable;
        }
        self.trace_back(self.nearest.2);
        Status::Partial
    }

    fn expand<G: Graph + ?Sized>(&mut self, graph: &G, query: &Query, place: Place, cost: f64)
    where
        E: Estimate<G>,
    {
        self.expanded += 1;
        if query.partial {
            let separation = graph.separation(place, query.to);
            if (separation, cost) < (self.nearest.0, self.nearest.1) {
                self.nearest = (separation, cost, place);
            }
        }
        let guide = query.guide_values(graph);
        // An inflated estimate keeps its bound without reopening, which could take exponential time.
        if self.estimate_weight > 1.0
            && let Some(node) = self.nodes.get(place)
        {
            self.nodes.set(place, Node { cost: f64::NEG_INFINITY, ..node });
        }
        graph.moves(place, |next, length| {
            if !self.nodes.0.covers(next) {
                return;
            }
            let cost = cost + move_cost(graph, query.costs, place, next, length);
            // Equal routes differ by rounding, which is no reason to expand a place again.
            if self.nodes.get(next).is_none_or(|node| cost < node.cost * (1.0 - 1e-13)) {
                self.nodes.set(next, Node { cost, parent: place });
                let estimate = match guide {
                    Some(values) => f64::from(values[next.index()]) * GUIDE_TRUST,
                    None => self.estimate.between(graph, next, query.to),
                };
                // Places with no way to the goal wait until last, and keep the order of their costs.
                // One huge estimate for them all would round the costs away, and each would be reopened many times.
                let estimate = if estimate < NO_WAY { estimate } else { NO_WAY * (1.0 + cost) };
                self.open.push(Open {
                    priority: cost + self.estimate_weight * estimate,
                    cost,
                    place: next,
                });
            }
        });
    }

    fn trace_back(&mut self, end: Place) {
        let parent = |&place: &Place| {
            self.nodes.get(place).map(|node| node.parent).filter(|&parent| parent != place)
        };
        self.path.extend(std::iter::successors(Some(end), parent));
        self.path.reverse();
    }
}

impl<G: Graph + ?Sized, E: Estimate<G>> Search<G> for AStar<E> {
    fn prepare(&mut self, graph: &G, costs: Option<&Costs>) -> Result<usize, SearchError> {
        super::check_costs(graph, costs)?;
        self.pause = None;
        Ok(self.estimate.prepare(graph, costs))
    }

    fn find(&mut self, graph: &G, query: &Query) -> Result<Status, SearchError> {
        self.path.clear();
        (self.pause, self.expanded) = (None, 0);
        query.check(graph)?;
        if !query.partial && !graph.may_connect(query.from, query.to) {
            return Ok(Status::Unreachable);
        }
        self.estimate.prepare(graph, query.costs);
        self.begin(graph.place_count(), query.from);
        Ok(self.run(graph, query))
    }

    fn resume(&mut self, graph: &G, query: &Query) -> Result<Status, SearchError> {
        let pause = self.pause.take().filter(|_| query.check(graph).is_ok());
        // An estimate with tables may depend on any place.
        let has_tables = pause.is_some() && self.estimate.prepare(graph, query.costs) > 0;
        let reached = |place| has_tables || self.nodes.0.has(place);
        if pause.is_some_and(|pause| pause.holds(graph, query, reached)) {
            Ok(self.run(graph, query))
        } else {
            self.find(graph, query)
        }
    }

    fn path(&self) -> &[Place] {
        &self.path
    }

    fn expanded(&self) -> usize {
        self.expanded
    }

    fn has_reached(&self, place: Place) -> bool {
        self.expanded > 0 && self.nodes.0.has(place)
    }
}
