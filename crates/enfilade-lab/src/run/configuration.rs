//! Everything that decides a run's matches, and how two such descriptions differ.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use enfilade_arena::{Bot, Leg};
use enfilade_level::{Level, LevelError};
use serde_json::{Map, Value, json};

use super::Fixture;
use crate::LabError;

/// The version of the files in a results folder.
pub(crate) const FORMAT: u64 = 1;

/// Differences past this many are counted, not listed.
const MOST_LISTED: usize = 8;

const BAKED: &str = "navmesh";

pub(super) fn of(command: &str, fixtures: &[Fixture]) -> Value {
    let mut levels = Map::new();
    for level in fixtures.iter().map(|fixture| &fixture.level) {
        levels.entry(level.name()).or_insert_with(|| stored(level));
    }
    json!({ "format": FORMAT, "command": command, "tournaments": fixtures.iter().map(described).collect::<Value>(), "levels": levels })
}

pub(super) fn described(fixture: &Fixture) -> Value {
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
}

/// Refuses the configuration in `file` if a later version wrote it.
pub(super) fn check_format(configuration: &Value, file: &Path) -> Result<(), LabError> {
    match configuration["format"].as_u64() {
        Some(format) if format > FORMAT => {
            let cause = format!("the results have format {format}, which needs a newer Enfilade");
            Err(LabError::bad_file(file, None, cause))
        }
        _ => Ok(()),
    }
}

/// A grid's rows, or a mesh's baked file.
pub(super) fn stored(level: &Level) -> Value {
    match level.to_text() {
        Ok(text) => text.lines().collect(),
        Err(_) => json!({ BAKED: STANDARD.encode(level.to_bytes()) }),
    }
}

pub(super) fn restored(level: &Value) -> Result<Level, LevelError> {
    if let Some(baked) = level[BAKED].as_str() {
        return Level::from_bytes(
            "level.navmesh".as_ref(),
            &STANDARD.decode(baked).unwrap_or_default(),
        );
    }
    let rows = level.as_array().into_iter().flatten().filter_map(Value::as_str);
    Level::from_text(&rows.collect::<Vec<_>>().join("\n"))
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
        _ if was != now && path.starts_with("levels.") && path.ends_with(BAKED) => {
            lines.push(format!("{path} is of other triangles, or for another agent"))
        }
        _ if was != now && path.ends_with(".layer") => {
            lines.push(format!("{path} has other costs"))
        }
        _ if was != now => lines.push(format!(
            "{path} was {:.120}, and is now {:.120}",
            was.to_string(),
            now.to_string()
        )),
        _ => {}
    }
}
