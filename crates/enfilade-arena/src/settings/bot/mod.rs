//! A contestant: one of the built-in behaviours, with its settings.

mod text;

use std::sync::Arc;

use enfilade_mind::Mind;
use enfilade_tactics::{Curve, Weights};

use super::kind::KINDS;
use super::number::{Number, number};
use super::tactic::{DIFFICULTIES, Tactic, Tactics};
use super::{BotKind, Mode, SettingError, SettingProblem};
use crate::bots::{BotMind, VOCABULARY};

pub(super) const CURVES: [(&str, Curve); 2] = [("linear", Curve::Linear), ("sqrt", Curve::Sqrt)];
pub(super) const PRESETS: [(&str, Weights); 2] =
    [("cautious", Weights::CAUTIOUS), ("sneaky", Weights::SNEAKY)];

const SOLDIER_HABITS: &[&str] = &["retreat_health", "cover_range", "cover_time", "rest"];
const MIND_HABITS: &[&str] = &["memory", "blocking_degrees"];

/// A contestant. Lengths are in metres and times in seconds; the defaults are those of [`Bot::DEFAULTS`].
///
/// ```
/// use enfilade_arena::{Bot, BotKind};
///
/// let mut bot = Bot::parse("hunter:deaths=1")?;
/// bot.set("aim_error", "0.05")?;
/// assert_eq!((bot.kind, bot.weights.deaths), (BotKind::Hunter, 1.0));
/// assert_eq!(Bot::default().with_toml(&bot.to_toml())?.settings(), bot.settings());
/// # Ok::<(), enfilade_arena::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Bot {
    /// What it is called in results.
    pub name: String,
    /// Its behaviour.
    pub kind: BotKind,
    /// What its routes avoid.
    pub weights: Weights,
    /// The weight of the ground that its team's known enemies can shoot at.
    pub fire: f32,
    /// The search's weight on the cost so far.
    pub travelled: f32,
    /// The search's weight on the estimate. Above `travelled`, routes may not be the cheapest.
    pub distance: f32,
    /// If above 0, it moves by TBA* with so many expansions for each metre's step.
    pub expansions: u32,
    /// Added to the rules' reaction time.
    pub hesitation: f32,
    /// Radians added to the rifle's spread.
    pub aim_error: f32,
    /// It goes home with this much health or less.
    pub retreat_health: f32,
    /// How far it looks for cover when it is hit.
    pub cover_range: f32,
    /// How long it makes for cover.
    pub cover_time: f32,
    /// How long it waits at a destination or at home.
    pub rest: f32,
    /// How long a mind remembers an enemy that it no longer sees.
    pub memory: f32,
    /// An enemy blocks a mind's way within this many degrees of the direction to its goal.
    pub blocking_degrees: f32,
    /// The TOML of a mind that replaces the kind's own. It has been checked.
    mind: Option<String>,
    /// The tactics that a veteran does not use.
    without: Tactics,
    /// An extra cost for each place of one level, or none.
    pub(crate) layer: Arc<[f32]>,
}

pub(super) const NUMBERS: &[Number<Bot>] = &[
    number!("deaths", weights.deaths: f32, 0, 1e6),
    number!("enemies", weights.enemies: f32, 0, 1e6),
    number!("exposure", weights.exposure: f32, 0, 1e6),
    number!("narrow", weights.narrow: f32, 0, 1e6),
    number!("stealth", weights.stealth: f32, 0, 1e6),
    number!("fire", fire: f32, 0, 1e6),
    number!("travelled", travelled: f32, 0, 1e6),
    number!("distance", distance: f32, 0, 1e6),
    number!("expansions", expansions: u32, 0, 1e6),
    number!("hesitation", hesitation: f32, 0, 60),
    number!("aim_error", aim_error: f32, 0, 1),
    number!("retreat_health", retreat_health: f32, 0, 1e6),
    number!("cover_range", cover_range: f32, 0, 100),
    number!("cover_time", cover_time: f32, 0, 60),
    number!("rest", rest: f32, 0, 3600),
    number!("memory", memory: f32, 0, 3600),
    number!("blocking_degrees", blocking_degrees: f32, 0, 180),
];

pub(super) const HALF_LIFE: Number<Bot> = Number {
    name: "half_life",
    least: 1.0,
    most: 1e6,
    is_whole: false,
    get: |bot| bot.weights.half_life.unwrap_or(1.0),
    set: |bot, seconds| bot.weights.half_life = Some(seconds),
};

impl Default for Bot {
    fn default() -> Self {
        let blank = Self {
            name: "soldier".to_owned(),
            kind: BotKind::Soldier,
            weights: Weights::default(),
            travelled: 0.0,
            distance: 0.0,
            expansions: 0,
            hesitation: 0.0,
            aim_error: 0.0,
            retreat_health: 0.0,
            cover_range: 0.0,
            cover_time: 0.0,
            rest: 0.0,
            memory: 0.0,
            blocking_degrees: 0.0,
            mind: None,
            fire: 0.0,
            without: Tactics::default(),
            layer: Arc::default(),
        };
        blank.with_toml(Self::DEFAULTS).expect("the embedded bot is valid, which a test checks")
    }
}

impl Bot {
    /// The plain soldier, as a commented TOML file.
    pub const DEFAULTS: &str = include_str!("../../../defaults/bot.toml");

    /// This bot, with an extra cost for each place of the level that it will play on; on tiles, row by row.
    #[must_use]
    pub fn with_layer(self, costs: &[f32]) -> Self {
        Self { layer: costs.into(), ..self }
    }

    /// The names of the built-in bots that can play `mode`, with those made for it first.
    pub fn names(mode: Mode) -> impl Iterator<Item = &'static str> {
        [Some(mode), None].into_iter().flat_map(|mode| {
            KINDS.iter().filter(move |kind| kind.1.mode() == mode).map(|kind| kind.0)
        })
    }

    /// Its mind as a Mermaid flowchart. The soldiers and the zombies have none, since they are written in Rust.
    pub fn to_mermaid(&self) -> Option<String> {
        self.mind().ok().flatten().map(|mind| mind.to_mermaid())
    }

    /// The settings that change how it plays `mode`, besides its routes and its skill.
    #[doc(hidden)] // The lab picks what to tune by it.
    pub fn habits(&self, mode: Mode) -> &'static [&'static str] {
        match self.kind {
            _ if mode == Mode::Gauntlet => &["half_life"],
            _ if self.mind_text().is_some() => MIND_HABITS,
            BotKind::Veteran | BotKind::Regular | BotKind::Camper | BotKind::Zombie => &[],
            _ => SOLDIER_HABITS,
        }
    }

    /// Whether the setting called `name` takes only whole numbers.
    #[doc(hidden)] // The lab rounds what it tunes.
    pub fn is_whole(name: &str) -> bool {
        NUMBERS.iter().any(|number| number.name == name && number.is_whole)
    }

    /// The settings that differ from the default, but cannot change how it plays `mode`.
    pub fn ignored_settings(&self, mode: Mode) -> Vec<&'static str> {
        let plain = Self::default();
        let mut ignored: Vec<_> = NUMBERS
            .iter()
            .filter(|number| (number.get)(self) != (number.get)(&plain))
            .map(|number| number.name)
            .filter(|name| SOLDIER_HABITS.contains(name) || MIND_HABITS.contains(name))
            .filter(|name| !self.habits(mode).contains(name))
            .collect();
        // A difficulty sets `without` for any bot, along with the skill that every bot heeds.
        let is_preset = DIFFICULTIES.iter().any(|(_, (.., words))| *words == self.without.words());
        let has_tactics = self.kind == BotKind::Veteran && self.mind.is_none();
        ignored.extend((!is_preset && !has_tactics).then_some("without"));
        ignored
    }

    #[inline]
    pub(crate) fn uses(&self, tactic: Tactic) -> bool {
        !self.without.has(tactic)
    }

    pub(crate) fn mind(&self) -> Result<Option<BotMind>, SettingError> {
        Ok(self.mind_text().map(|text| Mind::from_toml(text, &VOCABULARY)).transpose()?)
    }

    fn mind_text(&self) -> Option<&str> {
        self.mind.as_deref().or(self.kind.mind())
    }

    pub(crate) fn check(&self) -> Result<(), SettingProblem> {
        NUMBERS.iter().chain([&HALF_LIFE]).try_for_each(|number| number.check(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::file;

    #[test]
    fn the_default_file_sets_every_number() {
        let in_file = file::parse(Bot::DEFAULTS).unwrap();
        assert!(NUMBERS.iter().all(|number| in_file.iter().any(|set| set.name == number.name)));
        Bot::default().check().unwrap();
    }
}
