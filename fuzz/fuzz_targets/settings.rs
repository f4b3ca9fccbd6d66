//! Bots as typed, and the TOML of bots, minds, rules, position queries and studies.
#![no_main]

use enfilade::arena::{Bot, Rules};
use enfilade::lab::Study;
use enfilade::tactics::PositionQuery;
use enfilade_fuzz::{check, saved};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for bot in [Bot::parse(text), Bot::default().with_toml(text)].into_iter().filter_map(check) {
        let again = Bot::default().with_toml(&bot.to_toml()).unwrap();
        assert_eq!(again.to_mermaid(), bot.to_mermaid());
    }
    check(Rules::default().with_toml(text));
    if let Some(query) = check(PositionQuery::from_toml(text, &["loot"])) {
        check(PositionQuery::from_toml(&query.to_toml(), &["loot"]));
    }
    // A study opens the files that it names, and with no separator they are all in its folder.
    if text.contains("levels") && !text.contains(['/', '\\']) {
        check(Study::open(saved("study.toml", text.as_bytes())));
    }
});
