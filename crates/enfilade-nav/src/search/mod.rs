//! What every search is asked, and how it answers.

mod astar;
mod bound;
mod classic;
mod estimate;
mod field;
mod frame;
mod frontier;
mod kernel;
mod marks;
mod pause;
mod prepared;
mod realtime;
mod seen;
mod splice;

use std::fmt;

use crate::{Costs, Graph, Place, Vec3};
pub use astar::AStar;
pub use classic::{Ida, NearestGoal, StateGraph, StateSpace, Sweep};
pub use estimate::{Estimate, Metric};
pub use field::DistanceField;
pub use kernel::GridSearch;
pub use prepared::{Abstraction, Hpa, JumpSearch, PathCache, PathTable};
pub use realtime::{KnnLrta, Lrta, RealTime, Ribs, Rta, Step, Tba, Track};
pub(crate) use seen::Seen;
pub use splice::Splicer;

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// The path reaches the goal.
    Complete,
    /// The goal cannot be reached, and the path ends as near to it as any can.
    Partial,
    /// The goal cannot be reached, and there is no path.
    #[default]
    Unreachable,
    /// The budget ran out first. There is no path yet; resume the search.
    OutOfBudget,
}

/// Either end of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Where it begins.
    Start,
    /// Where it should lead.
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}

/// Why a search could not begin.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum SearchError {
    #[error("the {end} {position} is outside the level")]
    Outside { end: End, position: Vec3 },
    #[error("the {end}, place {}, is not one of the level's", place.0)]
    NoSuchPlace { end: End, place: Place },
    #[error("the {end}, place {}, is blocked", place.0)]
    Blocked { end: End, place: Place },
    #[error("there are {costs} costs for a level of {places} places")]
    CostCount { costs: usize, places: usize },
    #[error("the search needs more than its limit of {limit} places")]
    TooLarge { limit: usize },
    #[error("the agent had not arrived after {steps} steps; use a search that plans further")]
    GaveUp { steps: usize },
}

/// A question for a [`Search`]: the cheapest path between two places.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Query<'a> {
    pub(crate) from: Place,
    pub(crate) to: Place,
    pub(crate) costs: Option<&'a Costs>,
    pub(crate) guide: Option<&'a DistanceField>,
    pub(crate) partial: bool,
    pub(crate) budget: usize,
}

impl<'a> Query<'a> {
    /// Asks for the shortest path, with no limit on the work.
    pub fn new(from: Place, to: Place) -> Self {
        Self { from, to, costs: None, guide: None, partial: false, budget: usize::MAX }
    }

    /// Charges each place's extra cost.
    pub fn costs(self, costs: &'a Costs) -> Self {
        Self { costs: Some(costs), ..self }
    }

    /// Estimates by a field to the goal, which saves most of the work and leaves the cost the same.
    ///
    /// The field must have been made with costs that are nowhere above this query's. One that leads
    /// to another goal, or is older than the level's last change, is not used.
    pub fn guide(self, field: &'a DistanceField) -> Self {
        Self { guide: Some(field), ..self }
    }

    /// Accepts a path to the nearest place when the goal cannot be reached; among equally near
    /// places, to the cheapest.
    pub fn partial(self) -> Self {
        Self { partial: true, ..self }
    }

    /// Stops each call after it has expanded this many places.
    pub fn budget(self, expansions: usize) -> Self {
        Self { budget: expansions, ..self }
    }

    pub(crate) fn check(&self, graph: &(impl Graph + ?Sized)) -> Result<(), SearchError> {
        check_end(graph, End::Start, self.from)?;
        check_end(graph, End::Goal, self.to)?;
        check_costs(graph, self.costs)
    }

    /// The guide's values, if they can be trusted.
    pub(crate) fn guide_values(&self, graph: &(impl Graph + ?Sized)) -> Option<&'a [f32]> {
        let field = self.guide?;
        (field.goal() == self.to
            && field.has_one_goal
            && field.is_current(graph)
            && graph.may_connect(self.from, self.to))
        .then(|| field.values())
    }
}

fn check_end(graph: &(impl Graph + ?Sized), end: End, place: Place) -> Result<(), SearchError> {
    if place.index() >= graph.place_count() {
        Err(SearchError::NoSuchPlace { end, place })
    } else if !graph.is_open(place) {
        Err(SearchError::Blocked { end, place })
    } else {
        Ok(())
    }
}

fn check_costs(graph: &(impl Graph + ?Sized), costs: Option<&Costs>) -> Result<(), SearchError> {
    let places = graph.place_count();
    match costs.map(|costs| costs.values().len()) {
        Some(costs) if costs != places => Err(SearchError::CostCount { costs, places }),
        _ => Ok(()),
    }
}

/// A way to find paths on graphs of type `G`, with the scratch that it reuses between queries.
pub trait Search<G: Graph + ?Sized> {
    /// Builds or mends whatever it keeps about the level, and gives the size of that in bytes.
    ///
    /// It is never needed for a right answer. It takes that work out of the next query, and landmarks and subgoals are made only here.
    fn prepare(&mut self, _graph: &G, _costs: Option<&Costs>) -> Result<usize, SearchError> {
        Ok(0)
    }

    /// Begins a new search, and runs it until it ends or the query's budget is spent.
    fn find(&mut self, graph: &G, query: &Query) -> Result<Status, SearchError>;

    /// Goes on with a search that ran out of budget.
    ///
    /// It begins again if the question differs, or a place that it had reached has changed, so its
    /// answer is never stale. With no such search waiting, this is [`find`](Self::find).
    fn resume(&mut self, graph: &G, query: &Query) -> Result<Status, SearchError>;

    /// The last path found, with both ends. It is empty unless the status was complete or partial.
    fn path(&self) -> &[Place];

    /// How many expansions the last search has made, over all its calls.
    fn expanded(&self) -> usize;

    /// Whether the last search found any way to `place`, for drawing where it looked.
    fn has_reached(&self, place: Place) -> bool;

    /// The cost of reaching `goal` from every place.
    fn field(
        &mut self,
        graph: &G,
        costs: Option<&Costs>,
        goal: Place,
    ) -> Result<DistanceField, SearchError> {
        DistanceField::to_nearest(graph, costs, goal, &[])
    }
}

/// So that a search can be chosen at run time.
impl<G: Graph + ?Sized, S: Search<G> + ?Sized> Search<G> for Box<S> {
    fn prepare(&mut self, graph: &G, costs: Option<&Costs>) -> Result<usize, SearchError> {
        S::prepare(self, graph, costs)
    }

    fn find(&mut self, graph: &G, query: &Query) -> Result<Status, SearchError> {
        S::find(self, graph, query)
    }

    fn resume(&mut self, graph: &G, query: &Query) -> Result<Status, SearchError> {
        S::resume(self, graph, query)
    }

    fn path(&self) -> &[Place] {
        S::path(self)
    }

    fn expanded(&self) -> usize {
        S::expanded(self)
    }

    fn has_reached(&self, place: Place) -> bool {
        S::has_reached(self, place)
    }

    fn field(
        &mut self,
        graph: &G,
        costs: Option<&Costs>,
        goal: Place,
    ) -> Result<DistanceField, SearchError> {
        S::field(self, graph, costs, goal)
    }
}
