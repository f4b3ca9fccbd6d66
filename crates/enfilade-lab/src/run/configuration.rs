//! Everything that decides a run's matches, and how two such descriptions differ.

use enfilade_arena::{Bot, Leg};
use serde_json::{Map, Value, json};

use super::Fixture;

/// The version of the files in a results folder.
pub(crate) const FORMAT: u64 = 1;

/// Differences past this many are counted, not listed.
const MOST_LISTED: usize = 8;

pub(super) fn of(command: &str, fixtures: &[Fixture]) -> Value {
    let mut levels = Map::new();
    for level in fixtures.iter().map(|fixture| &fixture.level) {
        levels.entry(level.name()).or_insert_with(|| level.to_text().lines().collect());
    }
    let describe = |fixture: &Fixture| {
        let bot = |bot: &Bot| json!({ "name": bot.name, "settings": settings(bot.settings()) });
        json!({
            "cell": fixture.cell + 1,
            "level": fixture.level.name(),
            "mode": fixture.rules.mode.name(),
            "matches": fixture.plan.match_count(),
            "seed": fixture.plan.first_seed,
            "swap": fixture.plan.second_leg == Leg::Swapped,
            "blue": bot(&fixture.bots[0]),
            "orange": bot(&fixture.bots[1]),
            "rules": settings(fixture.rules.settings()),
            "margin": fixture.margin,
        })
    };
    json!({ "format": FORMAT, "command": command, "tournaments": fixtures.iter().map(describe).collect::<Value>(), "levels": levels })
}

fn settings(settings: Vec<(&str, String)>) -> Value {
    settings
        .into_iter()
        .map(|(name, value)| (name, value.parse().map_or(Value::String(value), Value::Number)))
        .collect()
}

/// A line for each value that is not as it was.
pub(super) fn differences(was: &Value, now: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    if was["command"] == now["command"] {
        compare("", was, now, &mut lines);
    } else {
        compare("command", &was["command"], &now["command"], &mut lines);
    }
    if lines.len() > MOST_LISTED {
        let more = lines.drain(MOST_LISTED..).count();
        lines.push(format!("and {more} more"));
    }
    lines
}

fn compare(path: &str, was: &Value, now: &Value, lines: &mut Vec<String>) {
    match (was, now) {
        // A setting or a level that only one side has is new, or shows as a changed name elsewhere.
        (Value::Object(was), Value::Object(now)) => {
            for (key, was, now) in
                was.iter().filter_map(|(key, was)| Some((key, was, now.get(key)?)))
            {
                compare(
                    &if path.is_empty() { key.clone() } else { format!("{path}.{key}") },
                    was,
                    now,
                    lines,
                );
            }
        }
        (Value::Array(was), Value::Array(now)) if was.len() == now.len() => {
            for (index, (was, now)) in was.iter().zip(now).enumerate() {
                compare(&format!("{path}[{index}]"), was, now, lines);
            }
        }
        (Value::Array(was), Value::Array(now)) => {
            lines.push(format!("{path} had {} entries, and now has {}", was.len(), now.len()))
        }
        _ if was != now => lines.push(format!(
            "{path} was {:.120}, and is now {:.120}",
            was.to_string(),
            now.to_string()
        )),
        _ => {}
    }
}
