//! A JSON Schema for a study's TOML.

use enfilade_arena::{Bot, Mode, Rules};
use serde_json::{Map, Value, json};

use super::Study;

impl Study {
    /// A JSON Schema of a study's file, for editors.
    pub fn schema() -> String {
        let [sections, mut settings] = [Rules::schema(), Bot::schema()]
            .map(|schema| properties(&serde_json::from_str(&schema).unwrap_or_default()));
        settings.shift_remove("mind");
        let varied =
            |one: Value| json!({ "anyOf": [several(one), { "$ref": "#/definitions/range" }] });
        let mut vary = with_rules(&sections, varied);
        vary.extend(settings.into_iter().map(|(name, one)| (name, varied(one))));

        let names = |about: &str| {
            let mut names = several(json!({ "type": "string" }));
            names["description"] = about.into();
            names
        };
        let rules =
            [several(json!({ "type": "string" })), closed(with_rules(&sections, |one| one))];
        let number = json!({ "type": "number" });
        let steps = json!({ "type": "integer", "minimum": 2, "maximum": 1000 });
        let schema = json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "An Enfilade study",
            "type": "object",
            "required": ["levels"],
            "oneOf": [{ "required": ["league"] }, { "required": ["blue"] }],
            "dependencies": { "blue": ["orange"], "orange": ["blue"] },
            "additionalProperties": false,
            "properties": {
                "title": { "description": "The question, for the report.", "type": "string" },
                "levels": names("Built-in levels, files from this one's folder, or ranges such as gen:maze:1..20."),
                "modes": several(json!({ "enum": Mode::all().map(Mode::name).collect::<Value>() })),
                "blue": names("The baselines: names, names with settings, or .toml files."),
                "orange": names("The bots under test, in the same form."),
                "league": { "description": "Bots that each play every other, in place of blue and orange.", "type": "array", "items": { "type": "string" }, "minItems": 2 },
                "matches": { "description": "For each cell.", "type": "integer", "minimum": 1, "default": 100 },
                "seed": { "description": "The first seed.", "type": "integer", "minimum": 0, "default": 1 },
                "rules": { "description": "The rules that differ, or rule sets and rules files.", "anyOf": rules },
                "vary": several(json!({ "$ref": "#/definitions/vary" })),
            },
            "definitions": {
                "vary": closed(vary),
                "range": {
                    "type": "object",
                    "required": ["from", "to", "steps"],
                    "additionalProperties": false,
                    "properties": { "from": number, "to": number, "steps": steps, "log": { "type": "boolean" } },
                },
            },
        });
        format!("{schema:#}")
    }
}

fn properties(schema: &Value) -> Map<String, Value> {
    schema["properties"].as_object().cloned().unwrap_or_default()
}

/// Each rule under its section and as `"section.name"` too, with `change` made to its schema.
fn with_rules(
    sections: &Map<String, Value>,
    change: impl Fn(Value) -> Value,
) -> Map<String, Value> {
    let mut all = Map::new();
    for (section, rules) in sections {
        let rules: Map<_, _> =
            properties(rules).into_iter().map(|(name, rule)| (name, change(rule))).collect();
        all.extend(rules.iter().map(|(name, rule)| (format!("{section}.{name}"), rule.clone())));
        all.insert(section.clone(), closed(rules));
    }
    all
}

/// One value, or a list of them.
fn several(one: Value) -> Value {
    json!({ "anyOf": [one, { "type": "array", "items": one, "minItems": 1 }] })
}

fn closed(properties: Map<String, Value>) -> Value {
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}
