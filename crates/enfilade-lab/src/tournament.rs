//! Many matches between two bots, and the verdict.

use std::fmt;

use enfilade_arena::{Arena, Digest, Leg, MatchResult, Team};
use rayon::prelude::*;

use crate::Share;

/// Why a tournament could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// Too few or too many matches were asked for.
    #[error("a tournament has from 1 to {} matches, not {}", Tournament::MAX_MATCHES, .0)]
    MatchCount(usize),
    /// The system would not give the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
}

/// A plan for a tournament. Each seed is played twice, and the pair is the unit of the statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Tournament {
    matches: usize,
    first_seed: u64,
    second_leg: Leg,
    threads: usize,
}

impl Tournament {
    /// The most matches in one tournament.
    pub const MAX_MATCHES: usize = 10_000_000;

    /// So many matches, rounded up to whole pairs: from seed 1, with the bases swapped, on all cores.
    pub fn new(matches: usize) -> Self {
        Self { matches, first_seed: 1, second_leg: Leg::Swapped, threads: 0 }
    }

    /// Plays `seed`, `seed + 1` and so on.
    pub fn seed(self, seed: u64) -> Self {
        Self { first_seed: seed, ..self }
    }

    /// Keeps each contestant on the base of its own colour in both matches of a pair.
    pub fn without_swapping(self) -> Self {
        Self { second_leg: Leg::Rematch, ..self }
    }

    /// Uses this many threads, or all cores for 0. The results are the same for any number.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// How many matches will be played.
    pub fn match_count(&self) -> usize {
        self.matches.saturating_add(self.matches % 2)
    }

    /// Plays every match.
    pub fn play(&self, arena: &Arena) -> Result<TournamentResult, LabError> {
        self.play_reporting(arena, |_| {})
    }

    /// Plays every match, and calls `on_match` as each one ends, from any thread.
    pub fn play_reporting(
        &self,
        arena: &Arena,
        on_match: impl Fn(&MatchResult) + Sync,
    ) -> Result<TournamentResult, LabError> {
        if !(1..=Self::MAX_MATCHES).contains(&self.matches) {
            return Err(LabError::MatchCount(self.matches));
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.min(self.match_count()))
            .build();
        let play = |number: usize| {
            let leg = if number.is_multiple_of(2) { Leg::First } else { self.second_leg };
            arena.play(self.first_seed.wrapping_add(number as u64 / 2), leg)
        };
        let matches = pool.map_err(|error| LabError::Threads(error.to_string()))?.install(|| {
            (0..self.match_count())
                .into_par_iter()
                .with_max_len(1)
                .map(play)
                .inspect(&on_match)
                .collect()
        });
        Ok(TournamentResult::of(matches))
    }
}

/// Which contestant is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Orange's interval lies below a half.
    Blue,
    /// Orange's interval lies above a half.
    Orange,
    /// Orange's interval includes a half.
    Inconclusive,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Blue => "blue",
            Self::Orange => "orange",
            Self::Inconclusive => "inconclusive",
        })
    }
}

/// What a tournament showed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TournamentResult {
    /// Every match, in order: both legs of the first seed, then of the next.
    pub matches: Vec<MatchResult>,
    /// The mean, over pairs, of orange's part of the points. A pair with no points counts as half.
    pub orange_share: Share,
    /// The answer.
    pub verdict: Verdict,
    /// A fingerprint of all the matches.
    pub hash: Digest,
}

impl TournamentResult {
    fn of(matches: Vec<MatchResult>) -> Self {
        let share = |pair: &[MatchResult]| {
            let [blue, orange] = Team::BOTH.map(|team| points(pair, team));
            if blue + orange > 0.0 { orange / (blue + orange) } else { 0.5 }
        };
        let orange_share = Share::of(&matches.chunks(2).map(share).collect::<Vec<_>>());
        let verdict = if orange_share.mean.low > 0.5 {
            Verdict::Orange
        } else if orange_share.mean.high < 0.5 {
            Verdict::Blue
        } else {
            Verdict::Inconclusive
        };
        Self {
            hash: matches.iter().map(|result| result.hash).collect(),
            matches,
            orange_share,
            verdict,
        }
    }

    /// The mean points of `team` in a match.
    pub fn mean_score(&self, team: Team) -> f64 {
        points(&self.matches, team) / self.matches.len() as f64
    }

    /// The verdict in one plain sentence.
    pub fn sentence(&self) -> String {
        let mean = self.orange_share.mean;
        let takes = |estimate: f64, low: f64, high: f64| {
            let [estimate, low, high] = [estimate, low, high].map(|share| 100.0 * share);
            format!("takes {estimate:.1}% of the points (95% interval {low:.1}% to {high:.1}%)")
        };
        match self.verdict {
            _ if Team::BOTH.iter().all(|&team| self.mean_score(team) == 0.0) => {
                "Nobody scored, so these matches cannot tell the bots apart.".to_owned()
            }
            Verdict::Orange => {
                format!("Orange is better: it {}.", takes(mean.estimate, mean.low, mean.high))
            }
            Verdict::Blue => format!(
                "Blue is better: it {}.",
                takes(1.0 - mean.estimate, 1.0 - mean.high, 1.0 - mean.low)
            ),
            Verdict::Inconclusive => format!(
                "Neither is shown to be better: orange {}.",
                takes(mean.estimate, mean.low, mean.high)
            ),
        }
    }
}

fn points(matches: &[MatchResult], team: Team) -> f64 {
    matches.iter().map(|result| f64::from(result.tally(team).score)).sum()
}
