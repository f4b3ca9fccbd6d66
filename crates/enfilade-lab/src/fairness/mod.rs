//! Whether a level treats its two bases alike.

mod chokepoints;
mod survey;

use std::fmt;
use std::sync::Arc;

use enfilade_arena::{Bot, Rules, Team};
use enfilade_level::Level;

use crate::run::Fixture;
use crate::tournament::orange_share;
use crate::{
    Interval, LabError, Runner, Share, Tournament, TournamentResult, TournamentVerdict, report,
};
pub use chokepoints::Chokepoint;
pub use survey::{Arrival, SightLines, Survey};

/// The baselines. A level can suit one way of playing and not another.
const STYLES: [&str; 3] = ["soldier", "hunter", "pack"];

/// A plan for judging a level: each baseline plays itself, and the colours name the bases.
///
/// ```
/// use enfilade_arena::Rules;
/// use enfilade_lab::{Fairness, Runner};
/// use enfilade_level::Level;
///
/// let rules = Rules::default().with_toml("match = { minutes = 0.1, team_size = 1 }")?;
/// let level = Level::from_text("B..1.......O")?;
/// let result = Fairness::default().matches(2).rules(rules).play(level, &Runner::new())?;
/// let [from_blue, from_orange] = result.survey.arrivals[0].seconds;
/// assert!(from_blue < from_orange);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Fairness {
    matches: usize,
    seed: u64,
    margin: f64,
    rules: Rules,
}

/// What [`Fairness`] concludes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FairnessVerdict {
    /// Every style's interval lies within the margin.
    Fair,
    /// Not so, and some style shows this base to be better.
    Favours(Team),
    /// Neither is shown.
    Inconclusive,
}

impl fmt::Display for FairnessVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fair => "fair",
            Self::Favours(_) => "biased",
            Self::Inconclusive => "inconclusive",
        })
    }
}

/// How one baseline fared against itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StyleResult {
    /// The baseline.
    pub name: &'static str,
    /// The blue base's share of the points.
    pub blue_share: Interval,
    /// Whether that interval lies within the margin.
    pub is_within_margin: bool,
    /// Its matches, and a verdict corrected for the number of styles.
    pub result: TournamentResult,
}

/// Whether a level is fair, and what in its layout may explain it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FairnessResult {
    /// The answer.
    pub verdict: FairnessVerdict,
    /// The blue base's share of the points, over all styles.
    pub blue_share: Interval,
    /// How far from a half a fair share may be.
    pub margin: f64,
    /// Each baseline's result.
    pub styles: Vec<StyleResult>,
    /// The layout, as seen from each base.
    pub survey: Survey,
}

impl Default for Fairness {
    fn default() -> Self {
        Self { matches: 200, seed: 1, margin: 0.02, rules: Rules::default() }
    }
}

impl Fairness {
    /// Plays so many matches in each style. The default of 200 decides most levels.
    pub fn matches(self, matches: usize) -> Self {
        Self { matches, ..self }
    }

    /// Chooses the sample, as [`Tournament::seed`] does.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Calls a share fair when it is surely within `margin` of a half. The default is 0.02.
    pub fn margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// Plays by other rules than the default.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Plays every style on `level`, and writes the report if `runner` has a folder.
    pub fn play(
        &self,
        level: impl Into<Arc<Level>>,
        runner: &Runner,
    ) -> Result<FairnessResult, LabError> {
        if !(self.margin > 0.0 && self.margin < 0.5) {
            return Err(LabError::BadPlan(format!(
                "a margin is above 0 and under 50 points, not {}",
                100.0 * self.margin
            )));
        }
        let level = level.into();
        let survey = Survey::of(&level, &self.rules)?;
        let plan = Tournament::new(self.matches).seed(self.seed).without_swapping();
        let mut fixtures = Vec::new();
        for (cell, style) in STYLES.into_iter().enumerate() {
            fixtures.push(Fixture::new(
                level.clone(),
                self.rules.clone(),
                [Bot::open(style)?, Bot::open(style)?],
                plan,
            ));
            fixtures[cell].cell = cell;
            fixtures[cell].margin = Some(self.margin);
        }
        let mut run = runner.play("fairness", &fixtures)?;

        // The styles share their seeds, so a seed is the unit across them.
        let of_seed = |seed: usize| {
            run.matches.iter().map(|style| orange_share(&style[2 * seed..][..2])).sum::<f64>()
                / STYLES.len() as f64
        };
        let blue_share = Share::of(&(0..plan.match_count() / 2).map(of_seed).collect::<Vec<_>>())
            .mean
            .complement();
        let mut results: Vec<_> =
            run.matches.drain(..).map(|matches| TournamentResult::of(matches, 2)).collect();
        TournamentResult::correct(results.iter_mut());
        let styles: Vec<StyleResult> = STYLES
            .into_iter()
            .zip(results)
            .map(|(name, result)| self.style(name, result))
            .collect();

        let result = FairnessResult {
            verdict: verdict(&styles),
            blue_share,
            margin: self.margin,
            styles,
            survey,
        };
        run.write_report(|heats| report::fairness(&fixtures, &result, heats))?;
        Ok(result)
    }

    fn style(&self, name: &'static str, result: TournamentResult) -> StyleResult {
        let blue_share = result.orange_share.mean.complement();
        let is_within_margin = (0.5 - blue_share.low).max(blue_share.high - 0.5) <= self.margin
            && !result.is_scoreless();
        StyleResult { name, blue_share, is_within_margin, result }
    }
}

/// Of the styles that are shown to differ from a half, the one that differs most.
fn most_biased(styles: &[StyleResult]) -> Option<&StyleResult> {
    let lean = |style: &StyleResult| (style.blue_share.estimate - 0.5).abs();
    styles
        .iter()
        .filter(|style| style.result.verdict != TournamentVerdict::Inconclusive)
        .max_by(|a, b| lean(a).total_cmp(&lean(b)))
}

fn verdict(styles: &[StyleResult]) -> FairnessVerdict {
    match most_biased(styles).map(|style| style.result.verdict) {
        _ if styles.iter().all(|style| style.is_within_margin) => FairnessVerdict::Fair,
        Some(TournamentVerdict::Blue) => FairnessVerdict::Favours(Team::Blue),
        Some(_) => FairnessVerdict::Favours(Team::Orange),
        None => FairnessVerdict::Inconclusive,
    }
}

impl FairnessResult {
    /// The verdict in one plain sentence.
    pub fn sentence(&self) -> String {
        let points = crate::tune::significant(100.0 * self.margin, 4);
        match (self.verdict, most_biased(&self.styles)) {
            (FairnessVerdict::Fair, _) => format!("The level is fair: in every style, each base's share is within {points} points of 50%."),
            (FairnessVerdict::Favours(team), Some(style)) => {
                let share = if team == Team::Blue { style.blue_share } else { style.blue_share.complement() };
                format!("The level favours {team}: when {} plays itself, that base takes {} of the points.", style.name, share.percent())
            }
            _ if self.styles.iter().any(|style| style.result.is_scoreless()) => {
                "The level cannot be judged, because in some style nobody scored; try longer matches.".to_owned()
            }
            // A few pairs say little about the spread.
            _ if self.styles.iter().any(|style| style.result.matches.len() < 10) => {
                "The level is not shown to be fair or biased; play 20 matches a style or more to learn how many would settle it.".to_owned()
            }
            _ => format!("The level is not shown to be fair or biased; about {} matches a style would settle it.", self.matches_to_settle()),
        }
    }

    /// With so many, an interval lies within the margin or excludes a half, wherever it falls.
    fn matches_to_settle(&self) -> usize {
        /// Standard errors to the end of a 95% interval, plus those that three corrected tests need.
        const REACH: f64 = 1.96 + 2.39;
        let needed = |style: &StyleResult| {
            let pairs = (REACH * style.result.orange_share.deviation / self.margin).powi(2);
            (2 * pairs as usize).max(2 * style.result.matches.len())
        };
        self.styles.iter().map(needed).max().unwrap_or(0).next_multiple_of(20)
    }
}
