//! Judging one place, and saying why.

use enfilade_nav::{Place, Places, Vec3};

use super::criterion::Spot;
use super::{Attempt, PositionQuery, Situation};

/// What became of a candidate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It passed the filters, and has this score.
    Scored(f32),
    /// The filter of this rank rejected it.
    Rejected(usize),
    /// Somebody else has reserved it.
    Reserved,
    /// It could no longer beat the best, so its scoring was cut short.
    Outscored,
}

/// A place that a query looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The middle of the place.
    pub position: Vec3,
    /// The attempt that it belongs to, from 0.
    pub attempt: usize,
    /// What became of it.
    pub verdict: Verdict,
    pub(super) place: Place,
    pub(super) distance: f32,
}

impl Attempt {
    pub(super) fn verdict<P: Places>(
        &self,
        situation: &Situation<P>,
        spot: Spot,
        to_beat: f32,
    ) -> Verdict {
        if situation.board.is_some_and(|(board, member)| !board.is_free_for(member, spot.position))
        {
            return Verdict::Reserved;
        }
        let gain = |weight: Option<f32>| weight.map_or(0.0, |weight| weight.max(0.0));
        let (mut score, mut to_come) =
            (0.0, self.terms.iter().map(|term| gain(term.1)).sum::<f32>());
        for (rank, (criterion, weight)) in self.terms.iter().enumerate() {
            if score + to_come + 1e-4 < to_beat {
                return Verdict::Outscored;
            }
            match (criterion.value(situation, spot), weight) {
                (value, None) if value < 0.5 => return Verdict::Rejected(rank),
                (value, weight) => {
                    (score, to_come) =
                        (score + weight.unwrap_or(0.0) * value, to_come - gain(*weight))
                }
            }
        }
        Verdict::Scored(score)
    }
}

impl Candidate {
    pub(super) fn spot(&self, attempt: &Attempt) -> Spot {
        Spot {
            place: self.place,
            position: self.position,
            distance: self.distance,
            radius: attempt.radius,
        }
    }

    /// Why it was rejected, or what each criterion adds to its score, for the query and the situation that it came from.
    pub fn explain<P: Places>(&self, query: &PositionQuery, situation: &Situation<P>) -> String {
        let Some(attempt) = query.attempts.get(self.attempt) else { return String::new() };
        let value = |criterion: &super::Criterion| criterion.value(situation, self.spot(attempt));
        match attempt.verdict(situation, self.spot(attempt), f32::NEG_INFINITY) {
            Verdict::Rejected(rank) => format!("rejected by {}", attempt.terms[rank].0),
            Verdict::Scored(score) => {
                let parts = attempt.terms.iter().filter_map(|(criterion, weight)| {
                    weight.map(|weight| format!("{:.2} {criterion}", weight * value(criterion)))
                });
                [format!("{score:.2}"), parts.collect::<Vec<_>>().join(" + ")]
                    .join(" = ")
                    .trim_end_matches(" = ")
                    .to_owned()
            }
            _ => "reserved by another".to_owned(),
        }
    }
}
