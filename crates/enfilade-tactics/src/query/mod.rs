//! Position queries: generate places, filter them, score the rest, and fall back if none is left.

mod candidate;
mod criterion;
#[cfg(feature = "toml")]
mod file;
mod picker;
mod ready;
mod situation;

pub use candidate::{Candidate, Verdict};
pub use criterion::Criterion;
pub use picker::{Outcome, Pick, Picker};
pub use situation::{Ally, Situation};

/// What a query's candidates lie round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Around {
    /// The agent. The radius is on foot, so every candidate can be reached within it.
    Agent,
    /// The first threat.
    Threat,
    /// The situation's goal.
    Goal,
}

/// One try at finding a position.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Attempt {
    around: Around,
    radius: f32,
    spacing: f32,
    /// The filters, and then the scores with their weights.
    terms: Vec<(Criterion, Option<f32>)>,
}

impl Attempt {
    /// Considers every place within `radius` metres that the agent can reach and nobody else has reserved.
    pub fn new(around: Around, radius: f32) -> Self {
        Self { around, radius, spacing: 0.0, terms: Vec::new() }
    }

    /// Considers only places about so many metres apart, which makes a wide query cheaper.
    pub fn spacing(self, metres: f32) -> Self {
        Self { spacing: metres, ..self }
    }

    /// Rejects a place where `criterion` is under a half. Filters are tried in order, so put the cheap ones first.
    pub fn require(mut self, criterion: Criterion) -> Self {
        self.terms.insert(self.terms.partition_point(|term| term.1.is_none()), (criterion, None));
        self
    }

    /// Adds `weight` × `criterion` to a place's score.
    pub fn score(mut self, criterion: Criterion, weight: f32) -> Self {
        self.terms.push((criterion, Some(weight)));
        self
    }
}

/// A question about where to stand. Each attempt is made only if those before it leave no candidate.
///
/// ```
/// use enfilade_nav::{Cell, Grid, Terrain};
/// use enfilade_tactics::{Around, Attempt, Criterion, Picker, PositionQuery, Situation, Stance};
///
/// let mut grid = Grid::new(20, 9)?;
/// grid.set_terrain(Cell::new(6, 4), Terrain::LowCover)?;
/// let query = PositionQuery::new(
///     Attempt::new(Around::Agent, 8.0)
///         .require(Criterion::Cover(Stance::Crouching))
///         .score(Criterion::Near, 1.0),
/// );
///
/// let threats = [Cell::new(18, 4).centre()];
/// let situation = Situation::new(&grid, Cell::new(5, 7).centre()).threats(&threats);
/// let pick = Picker::default().find(&query, &situation).unwrap();
/// assert_eq!((pick.position, pick.stance, pick.can_fire), (Cell::new(5, 4).centre(), Stance::Crouching, true));
/// # Ok::<(), enfilade_nav::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct PositionQuery {
    attempts: Vec<Attempt>,
}

impl PositionQuery {
    /// A query of one attempt.
    pub fn new(attempt: Attempt) -> Self {
        Self { attempts: vec![attempt] }
    }

    /// Adds an attempt to fall back on.
    pub fn or(mut self, attempt: Attempt) -> Self {
        self.attempts.push(attempt);
        self
    }

    /// Takes `criterion` out of every attempt, as a filter and as a score.
    pub fn without(mut self, criterion: &Criterion) -> Self {
        for attempt in &mut self.attempts {
            attempt.terms.retain(|term| term.0 != *criterion);
        }
        self
    }
}
