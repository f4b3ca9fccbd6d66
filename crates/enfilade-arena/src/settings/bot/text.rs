//! A bot read from, and written as, a description or a file.

use std::path::Path;

use enfilade_mind::Mind;

use super::{Bot, CURVES, HALF_LIFE, NUMBERS, PRESETS};
use crate::bots::VOCABULARY;
use crate::settings::file::{self, Assignment};
use crate::settings::kind::KINDS;
use crate::settings::tactic::{DIFFICULTIES, Tactics};
use crate::settings::words::{choose, name_of};
use crate::{BotKind, SettingError, SettingProblem};

/// The settings that are not plain numbers.
const OTHER_SETTINGS: [&str; 8] =
    ["half_life", "curve", "preset", "bot", "mind", "without", "difficulty", "layer"];

impl Bot {
    /// Opens a name (`hunter`), a name with settings (`soldier:deaths=1,exposure=0.1`) or a `.toml` file.
    pub fn open(description: &str) -> Result<Self, SettingError> {
        let path = Path::new(description);
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            Self::called(description, Self::default().with_toml(&file::read(path)?))
        } else {
            Self::parse(description)
        }
    }

    /// Reads a name, or a name with settings. It never opens a file.
    pub fn parse(description: &str) -> Result<Self, SettingError> {
        Self::called(description, Self::from_description(description))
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
            let (name, value) =
                setting.split_once('=').ok_or_else(|| match assignments.last() {
                    Some(Assignment { name, value, .. })
                        if name == "without" && Tactics::parse(setting).is_ok() =>
                    {
                        Tactics::not_joined(&format!("{value},{setting}"))
                    }
                    _ => SettingProblem::NotAssignment(setting.to_owned()),
                })?;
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
                        .with_toml(include_str!("../../../defaults/runner.toml"))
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
}
