//! A contestant: one of the built-in behaviours, with its settings.

use std::path::Path;
use std::sync::Arc;

use enfilade_level::read_text;
use enfilade_mind::Mind;
use enfilade_tactics::{Curve, Weights};

use super::file::{self, Assignment};
use super::kind::KINDS;
use super::number::{Number, number};
use super::tactic::{DIFFICULTIES, Tactic, Tactics};
use super::words::{choose, name_of};
use super::{BotKind, Mode, SettingError, SettingProblem};
use crate::bots::{BotMind, VOCABULARY};

pub(super) const CURVES: [(&str, Curve); 2] = [("linear", Curve::Linear), ("sqrt", Curve::Sqrt)];
pub(super) const PRESETS: [(&str, Weights); 2] =
    [("cautious", Weights::CAUTIOUS), ("sneaky", Weights::SNEAKY)];

/// The settings that are not plain numbers.
const OTHER_SETTINGS: [&str; 8] =
    ["half_life", "curve", "preset", "bot", "mind", "without", "difficulty", "layer"];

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
    pub const DEFAULTS: &str = include_str!("../../defaults/bot.toml");

    /// Opens a name (`hunter`), a name with settings (`soldier:deaths=1,exposure=0.1`) or a `.toml` file.
    pub fn open(description: &str) -> Result<Self, SettingError> {
        let path = Path::new(description);
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            Self::called(description, Self::default().with_toml(&read_text(path)?))
        } else {
            Self::parse(description)
        }
    }

    /// Reads a name, or a name with settings. It never opens a file.
    pub fn parse(description: &str) -> Result<Self, SettingError> {
        Self::called(description, Self::from_description(description))
    }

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
            BotKind::Veteran | BotKind::Zombie => &[],
            _ => SOLDIER_HABITS,
        }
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

    /// Takes the `[mind]` table of `text`. It is kept apart from the file's settings, which may change.
    fn set_mind(&mut self, text: &str) -> Result<(), SettingError> {
        Mind::from_toml(text, &VOCABULARY)?;
        let mut file: toml::Table = text
            .parse()
            .map_err(|error: toml::de::Error| SettingProblem::Syntax(error.message().to_owned()))?;
        file.retain(|key, _| key == "mind");
        self.mind = Some(file.to_string());
        Ok(())
    }

    fn called(name: &str, bot: Result<Self, SettingError>) -> Result<Self, SettingError> {
        Ok(Self { name: name.to_owned(), ..bot.map_err(|error| error.written_in(name))? })
    }

    fn from_description(description: &str) -> Result<Self, SettingError> {
        let (kind, settings) = description.split_once(':').unwrap_or((description, ""));
        let mut assignments =
            vec![Assignment { name: "bot".to_owned(), value: kind.to_owned(), line: None }];
        for setting in settings.split(',').filter(|setting| !setting.trim().is_empty()) {
            let (name, value) = setting
                .split_once('=')
                .ok_or_else(|| SettingProblem::NotAssignment(setting.to_owned()))?;
            let name = name.trim().to_owned();
            if assignments.iter().any(|earlier| earlier.name == name) {
                return Err(SettingProblem::Repeated(name).into());
            }
            assignments.push(Assignment { name, value: value.to_owned(), line: None });
        }
        Self::default().with(assignments)
    }

    /// This bot, changed by what the TOML in `text` sets.
    pub fn with_toml(mut self, text: &str) -> Result<Self, SettingError> {
        let (minds, settings): (Vec<_>, _) =
            file::parse(text)?.into_iter().partition(|assignment| assignment.name == "mind");
        if !minds.is_empty() {
            self.set_mind(text)?;
        }
        let bot = self.with(settings)?;
        match bot.kind {
            BotKind::Zombie if bot.mind.is_some() => Err(SettingProblem::bad_value(
                "mind",
                "set",
                "left out for zombies, who cannot be given one",
            )
            .into()),
            _ => Ok(bot),
        }
    }

    fn with(mut self, mut assignments: Vec<Assignment>) -> Result<Self, SettingError> {
        // A bot and a preset are starting points, wherever they are written.
        assignments.sort_by_key(|assignment| {
            ["bot", "preset", "difficulty"]
                .iter()
                .position(|&name| name == assignment.name)
                .unwrap_or(usize::MAX)
        });
        for assignment in assignments {
            self.set(&assignment.name, &assignment.value)
                .map_err(|problem| problem.on_line(assignment.line))?;
        }
        Ok(self)
    }

    /// Changes the setting called `name`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingProblem> {
        match name {
            "bot" => {
                self.kind = choose("bot", value, &KINDS)?;
                if self.kind == BotKind::Runner {
                    *self = self
                        .clone()
                        .with_toml(include_str!("../../defaults/runner.toml"))
                        .map_err(|error| error.problem)?;
                }
            }
            "without" => self.without = Tactics::parse(value)?,
            "difficulty" => {
                let (hesitation, aim_error, without) = choose("difficulty", value, &DIFFICULTIES)?;
                (self.hesitation, self.aim_error, self.without) =
                    (hesitation, aim_error, Tactics::parse(without)?);
            }
            "mind" => self.set_mind(value).map_err(|error| error.problem)?,
            "layer" => {
                let cost = |word: &str| {
                    word.parse().map_err(|_| {
                        SettingProblem::bad_value(
                            "layer",
                            word,
                            "a cost for each place, with spaces between",
                        )
                    })
                };
                self.layer = value.split_whitespace().map(cost).collect::<Result<_, _>>()?;
            }
            "curve" => self.weights.curve = choose("curve", value, &CURVES)?,
            "preset" => self.weights = choose("preset", value, &PRESETS)?,
            "half_life" if value.trim().eq_ignore_ascii_case("none") => {
                self.weights.half_life = None
            }
            "half_life" => HALF_LIFE.assign(self, value)?,
            _ => {
                let names = NUMBERS.iter().map(|number| number.name).chain(OTHER_SETTINGS);
                let number = NUMBERS.iter().find(|number| number.name == name);
                number
                    .ok_or_else(|| SettingProblem::unknown("setting", name, names))?
                    .assign(self, value)?;
            }
        }
        Ok(())
    }

    /// Every setting's name and value, as [`set`](Self::set) takes them.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let half_life =
            self.weights.half_life.map_or("none".to_owned(), |seconds| seconds.to_string());
        let words = [
            ("half_life", half_life),
            ("without", self.without.words()),
            ("curve", name_of(self.weights.curve, &CURVES).to_owned()),
        ];
        let numbers = NUMBERS.iter().map(|number| (number.name, (number.get)(self).to_string()));
        let mind = self.mind.clone().map(|mind| ("mind", mind));
        let costs: Vec<String> = self.layer.iter().map(f32::to_string).collect();
        let layer = (!costs.is_empty()).then(|| ("layer", costs.join(" ")));
        [("bot", name_of(self.kind, &KINDS).to_owned())]
            .into_iter()
            .chain(numbers)
            .chain(words)
            .chain(layer)
            .chain(mind)
            .collect()
    }

    /// A file that [`open`](Self::open) reads back as this bot.
    pub fn to_toml(&self) -> String {
        let line = |(name, value): (&str, String)| {
            if name == "mind" {
                format!("\n{value}")
            } else if value.parse::<f32>().is_ok() {
                format!("{name} = {value}\n")
            } else {
                format!("{name} = \"{value}\"\n")
            }
        };
        self.settings().into_iter().map(line).collect()
    }

    /// As [`to_toml`](Self::to_toml), with the built-in mind written out too, for a designer to change.
    pub fn to_full_toml(&self) -> String {
        self.kind
            .mind()
            .filter(|_| self.mind.is_none())
            .into_iter()
            .fold(self.to_toml(), |settings, mind| settings + "\n" + mind)
    }

    pub(crate) fn check(&self) -> Result<(), SettingProblem> {
        NUMBERS.iter().chain([&HALF_LIFE]).try_for_each(|number| number.check(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_file_sets_every_number() {
        let in_file = file::parse(Bot::DEFAULTS).unwrap();
        assert!(NUMBERS.iter().all(|number| in_file.iter().any(|set| set.name == number.name)));
        Bot::default().check().unwrap();
    }
}
