//! Running a query, at once or a little each frame.

use enfilade_nav::{Place, Places, Vec3};

use super::{Around, Attempt, Candidate, PositionQuery, Situation, Verdict};
use crate::Stance;
use crate::flood::Flood;

/// The position that a query chose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// Its place.
    pub place: Place,
    /// The middle of that place.
    pub position: Vec3,
    /// Its score.
    pub score: f32,
    /// Which attempt found it, from 0.
    pub attempt: usize,
    /// The highest stance that hides it from the primary threat; standing if none does.
    pub stance: Stance,
    /// Whether standing up there gives a line of fire to that threat.
    pub can_fire: bool,
}

/// How a query stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// This is the best position.
    Found(Pick),
    /// Every attempt rejected every candidate.
    Nowhere,
    /// The budget ran out first; resume it.
    OutOfBudget,
}

/// Runs [`PositionQuery`]s. It is the caller's scratch, and stops allocating once it is warm.
///
/// ```
/// use enfilade_nav::{Cell, Grid, Terrain};
/// use enfilade_tactics::{Picker, Situation, Stance};
///
/// let is_fence = |cell: Cell| cell.column == 8;
/// let grid = Grid::scan(20, 9, |cell| if is_fence(cell) { Terrain::LowCover } else { Terrain::Floor })?;
/// let threats = [Cell::new(18, 4).centre()];
/// let situation = Situation::new(&grid, Cell::new(5, 4).centre()).threats(&threats);
/// let pick = Picker::default().find_cover(&situation).ok_or("no cover")?;
/// assert_eq!((pick.stance, pick.can_fire), (Stance::Crouching, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Picker {
    scores_all: bool,
    attempt: usize,
    is_generated: bool,
    candidates: Vec<Candidate>,
    /// How many of them have been judged.
    judged: usize,
    best: Option<(usize, f32)>,
    flood: Flood,
}

impl Picker {
    /// A picker that finishes every candidate's score, for drawing. It picks the same, more slowly.
    pub fn scoring_all() -> Self {
        Self { scores_all: true, ..Self::default() }
    }

    /// The best position, with no limit on the work.
    pub fn find<P: Places>(
        &mut self,
        query: &PositionQuery,
        situation: &Situation<P>,
    ) -> Option<Pick> {
        match self.begin(query, situation, usize::MAX) {
            Outcome::Found(pick) => Some(pick),
            _ => None,
        }
    }

    /// Starts a query, and judges at most `budget` candidates.
    pub fn begin<P: Places>(
        &mut self,
        query: &PositionQuery,
        situation: &Situation<P>,
        budget: usize,
    ) -> Outcome {
        self.candidates.clear();
        (self.attempt, self.is_generated, self.judged, self.best) = (0, false, 0, None);
        self.resume(query, situation, budget)
    }

    /// Goes on with the same query. Candidates that were judged in an earlier situation keep their verdicts.
    pub fn resume<P: Places>(
        &mut self,
        query: &PositionQuery,
        situation: &Situation<P>,
        mut budget: usize,
    ) -> Outcome {
        while let Some(attempt) = query.attempts.get(self.attempt) {
            if !std::mem::replace(&mut self.is_generated, true) {
                self.generate(attempt, situation);
            }
            while self.judged < self.candidates.len() || self.generate_next(attempt, situation) {
                let Some(left) = budget.checked_sub(1) else { return Outcome::OutOfBudget };
                budget = left;
                self.judge(attempt, situation);
            }
            if let Some((rank, score)) = self.best {
                let Candidate { place, position, attempt, .. } = self.candidates[rank];
                let hides = |stance: &Stance| {
                    situation
                        .threats
                        .first()
                        .is_some_and(|&threat| situation.is_hidden(place, *stance, threat))
                };
                let (stance, can_fire) = (
                    Stance::ALL.into_iter().find(hides),
                    !situation.threats.is_empty() && !hides(&Stance::Standing),
                );
                return Outcome::Found(Pick {
                    place,
                    position,
                    score,
                    attempt,
                    stance: stance.unwrap_or_default(),
                    can_fire,
                });
            }
            (self.attempt, self.is_generated) = (self.attempt + 1, false);
        }
        Outcome::Nowhere
    }

    /// Every candidate that the last query has judged, over all its attempts.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates[..self.judged]
    }

    fn generate<P: Places>(&mut self, attempt: &Attempt, situation: &Situation<P>) {
        let (level, here) = (situation.level, situation.level.place_at(situation.position));
        let centre = match attempt.around {
            Around::Agent => None,
            Around::Threat => situation.threats.first().copied(),
            Around::Goal => situation.goal,
        };
        self.flood.begin(level, here.filter(|_| attempt.around == Around::Agent));
        let (Some(centre), Some(here)) = (centre, here) else { return };
        level.around(centre, attempt.radius, |place, position| {
            if attempt.is_on_lattice(position - centre)
                && level.is_open(place)
                && level.may_connect(here, place)
            {
                let distance = position.distance(situation.position);
                self.candidates.push(Candidate {
                    position,
                    attempt: self.attempt,
                    verdict: Verdict::Outscored,
                    place,
                    distance,
                });
            }
        });
    }

    /// Places round the agent are found as they are needed, so that the budget bounds the flood too.
    fn generate_next<P: Places>(&mut self, attempt: &Attempt, situation: &Situation<P>) -> bool {
        while let Some((place, distance)) = self.flood.next(situation.level, attempt.radius) {
            let position = situation.level.position(place);
            if attempt.is_on_lattice(position - situation.position) {
                self.candidates.push(Candidate {
                    position,
                    attempt: self.attempt,
                    verdict: Verdict::Outscored,
                    place,
                    distance,
                });
                return true;
            }
        }
        false
    }

    fn judge<P: Places>(&mut self, attempt: &Attempt, situation: &Situation<P>) {
        let candidate = &mut self.candidates[self.judged];
        let to_beat =
            self.best.filter(|_| !self.scores_all).map_or(f32::NEG_INFINITY, |(_, score)| score);
        candidate.verdict = attempt.verdict(situation, candidate.spot(attempt), to_beat);
        if let Verdict::Scored(score) = candidate.verdict
            && self.best.is_none_or(|(_, best)| score > best)
        {
            self.best = Some((self.judged, score));
        }
        self.judged += 1;
    }
}

impl Attempt {
    fn is_on_lattice(&self, offset: Vec3) -> bool {
        let is_on_a_line = |at: f32| (at + 0.5).rem_euclid(self.spacing) < 1.0;
        self.spacing <= 1.0 || (is_on_a_line(offset.x) && is_on_a_line(offset.z))
    }
}
