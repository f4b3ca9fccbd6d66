//! What a veteran knows how to do.

use super::SettingProblem;
use super::words::choose;

/// One of a veteran's tactics. A bot's `without` setting turns some off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tactic {
    Cohesion,
    Focus,
    Spotting,
    Hearing,
    Positions,
    Flanking,
    Retreat,
    Resupply,
    Search,
    Watch,
}

pub(super) const TACTICS: [(&str, Tactic); 10] = [
    ("cohesion", Tactic::Cohesion),
    ("focus", Tactic::Focus),
    ("spotting", Tactic::Spotting),
    ("hearing", Tactic::Hearing),
    ("positions", Tactic::Positions),
    ("flanking", Tactic::Flanking),
    ("retreat", Tactic::Retreat),
    ("resupply", Tactic::Resupply),
    ("search", Tactic::Search),
    ("watch", Tactic::Watch),
];

/// Each difficulty's hesitation, aim error, and the tactics that it does without.
pub(super) const DIFFICULTIES: [(&str, (f32, f32, &str)); 3] = [
    ("easy", (0.4, 0.05, "focus+spotting+hearing+flanking+search+watch")),
    ("normal", (0.2, 0.03, "focus+spotting")),
    ("hard", (0.0, 0.0, "nothing")),
];

/// A set of tactics, written as `focus+flanking` or `nothing`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tactics(u16);

impl Tactics {
    pub(super) fn parse(words: &str) -> Result<Self, SettingProblem> {
        if words.trim().contains([',', '['])
            || words.split('+').any(|word| word.trim().contains(' '))
        {
            return Err(Self::not_joined(words));
        }
        let mut named =
            words.split('+').filter(|word| !word.trim().eq_ignore_ascii_case("nothing"));
        named.try_fold(Self(0), |set, word| {
            choose("tactic", word, &TACTICS).map(|tactic| Self(set.0 | 1 << tactic as u16))
        })
    }

    pub(super) fn not_joined(words: &str) -> SettingProblem {
        SettingProblem::bad_value("without", words, "tactics joined by +, as in focus+flanking")
    }

    #[inline]
    pub(super) fn has(self, tactic: Tactic) -> bool {
        self.0 >> tactic as u16 & 1 == 1
    }

    pub(super) fn words(self) -> String {
        let names: Vec<_> =
            TACTICS.iter().filter(|tactic| self.has(tactic.1)).map(|tactic| tactic.0).collect();
        if names.is_empty() { "nothing".to_owned() } else { names.join("+") }
    }
}
