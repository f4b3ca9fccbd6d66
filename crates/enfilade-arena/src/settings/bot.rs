//! A contestant: one of the built-in behaviours, with its settings.

use std::path::Path;

use enfilade_level::read_text;
use enfilade_tactics::{Curve, Weights};

use super::file::{self, Assignment};
use super::number::{Number, number};
use super::{SettingError, SettingProblem};

/// A built-in behaviour. All three fight alike, and differ in where they go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BotKind {
    /// Walks to a destination or the enemy base, then picks another at random.
    #[default]
    Soldier,
    /// Goes to its team's latest sighting.
    Hunter,
    /// Moves as one group.
    Pack,
}

const KINDS: [(&str, BotKind); 3] =
    [("soldier", BotKind::Soldier), ("hunter", BotKind::Hunter), ("pack", BotKind::Pack)];
const CURVES: [(&str, Curve); 2] = [("linear", Curve::Linear), ("sqrt", Curve::Sqrt)];
const PRESETS: [(&str, Weights); 2] =
    [("cautious", Weights::CAUTIOUS), ("sneaky", Weights::SNEAKY)];

/// The settings that are not plain numbers.
const OTHER_SETTINGS: [&str; 4] = ["half_life", "curve", "preset", "bot"];

/// A contestant. Lengths are in metres and times in seconds; the defaults are those of [`Bot::DEFAULTS`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bot {
    /// What it is called in results.
    pub name: String,
    /// Its behaviour.
    pub kind: BotKind,
    /// What its routes avoid.
    pub weights: Weights,
    /// The search's weight on the cost so far.
    pub travelled: f32,
    /// The search's weight on the estimate. Above `travelled`, routes may not be the cheapest.
    pub distance: f32,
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
}

const NUMBERS: &[Number<Bot>] = &[
    number!("deaths", weights.deaths: f32, 0, 1e6),
    number!("enemies", weights.enemies: f32, 0, 1e6),
    number!("exposure", weights.exposure: f32, 0, 1e6),
    number!("narrow", weights.narrow: f32, 0, 1e6),
    number!("stealth", weights.stealth: f32, 0, 1e6),
    number!("travelled", travelled: f32, 0, 1e6),
    number!("distance", distance: f32, 0, 1e6),
    number!("hesitation", hesitation: f32, 0, 60),
    number!("aim_error", aim_error: f32, 0, 1),
    number!("retreat_health", retreat_health: f32, 0, 1e6),
    number!("cover_range", cover_range: f32, 0, 100),
    number!("cover_time", cover_time: f32, 0, 60),
    number!("rest", rest: f32, 0, 3600),
];

const HALF_LIFE: Number<Bot> = Number {
    name: "half_life",
    least: 1.0,
    most: 1e6,
    is_whole: false,
    get: |bot| bot.weights.half_life.unwrap_or(1.0),
    set: |bot, seconds| bot.weights.half_life = Some(seconds),
};

impl Default for Bot {
    fn default() -> Self {
        let (
            kind,
            weights,
            [
                travelled,
                distance,
                hesitation,
                aim_error,
                retreat_health,
                cover_range,
                cover_time,
                rest,
            ],
        ) = Default::default();
        let name = "soldier".to_owned();
        let blank = Self {
            name,
            kind,
            weights,
            travelled,
            distance,
            hesitation,
            aim_error,
            retreat_health,
            cover_range,
            cover_time,
            rest,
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

    /// The names of the built-in bots.
    pub fn names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|kind| kind.0)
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
    pub fn with_toml(self, text: &str) -> Result<Self, SettingError> {
        self.with(file::parse(text)?)
    }

    fn with(mut self, mut assignments: Vec<Assignment>) -> Result<Self, SettingError> {
        // A preset is a starting point, wherever it is written.
        assignments.sort_by_key(|assignment| assignment.name != "preset");
        for assignment in assignments {
            self.set(&assignment.name, &assignment.value)
                .map_err(|problem| problem.on_line(assignment.line))?;
        }
        Ok(self)
    }

    /// Changes the setting called `name`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingProblem> {
        match name {
            "bot" => self.kind = choose("bot", value, &KINDS)?,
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
        let words = [("half_life", half_life), ("curve", name_of(self.weights.curve, &CURVES))];
        let numbers = NUMBERS.iter().map(|number| (number.name, (number.get)(self).to_string()));
        [("bot", name_of(self.kind, &KINDS))].into_iter().chain(numbers).chain(words).collect()
    }

    /// A file that [`open`](Self::open) reads back as this bot.
    pub fn to_toml(&self) -> String {
        let line = |(name, value): (&str, String)| {
            if value.parse::<f32>().is_ok() {
                format!("{name} = {value}\n")
            } else {
                format!("{name} = \"{value}\"\n")
            }
        };
        self.settings().into_iter().map(line).collect()
    }

    pub(crate) fn check(&self) -> Result<(), SettingProblem> {
        NUMBERS.iter().chain([&HALF_LIFE]).try_for_each(|number| number.check(self))
    }
}

fn name_of<T: PartialEq>(choice: T, choices: &[(&str, T)]) -> String {
    choices.iter().find(|known| known.1 == choice).map_or("", |known| known.0).to_owned()
}

fn choose<T: Copy>(
    what: &'static str,
    word: &str,
    choices: &[(&str, T)],
) -> Result<T, SettingProblem> {
    let chosen = choices.iter().find(|(name, _)| word.trim().eq_ignore_ascii_case(name));
    chosen
        .map(|&(_, choice)| choice)
        .ok_or_else(|| SettingProblem::unknown(what, word, choices.iter().map(|choice| choice.0)))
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
