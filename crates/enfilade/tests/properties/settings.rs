use enfilade::arena::{Bot, Rules};
use enfilade::lab::Study;
use enfilade::mind::{Mind, Vocabulary};
use enfilade::tactics::PositionQuery;
use proptest::prelude::*;

use crate::damage::{damaged, seeded};
use crate::file_with;

const QUERY: &str = include_str!("../../../enfilade-tactics/tests/samples/query.toml");
const STUDY: &str = include_str!("../../../enfilade-lab/tests/samples/study.toml");

fn damaged_text(sample: &str) -> impl Strategy<Value = String> + use<> {
    damaged(sample.to_owned()).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn full_file(bot: &str) -> String {
    Bot::parse(bot).unwrap().to_full_toml()
}

#[test]
fn the_samples_are_sound_and_nesting_has_a_limit() {
    assert_eq!(
        PositionQuery::from_toml(QUERY, &["loot"]).unwrap().to_toml().matches("[[").count(),
        2
    );
    let (_folder, study) = file_with("study.toml", STUDY);
    assert!(Study::open(study).is_ok());
    let words = Vocabulary::<u8, u8>::new(&[], &[]);
    let deep = format!("a = {}", "[".repeat(1000));
    assert!(PositionQuery::from_toml(&deep, &[]).unwrap_err().to_string().contains("64 levels"));
    assert!(Mind::from_toml(&deep, &words).unwrap_err().to_string().contains("64 levels"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_bot_is_the_same_typed_and_saved(deaths in 0.0..1e6_f32, rest in 0.0..3600.0_f32, expansions in 0..1000_u32) {
        let typed = Bot::parse(&format!("Hunter:deaths={deaths:e}, rest = {rest},expansions={expansions}")).unwrap();
        let saved = Bot::default().with_toml(&typed.to_toml().replace('\n', " \r\n")).unwrap();
        for bot in [typed, saved] {
            assert_eq!((bot.weights.deaths, bot.rest, bot.expansions), (deaths, rest, expansions));
        }
    }

    #[test]
    fn a_damaged_bot_that_opens_can_be_saved(
        text in prop_oneof![
            damaged_text(&full_file("flagger")),
            damaged_text(&full_file("flagger-tree")),
            damaged_text(&full_file("flagger-planner")),
            damaged_text(&full_file("survivor")),
        ],
        typed in damaged_text("veteran:deaths=1.5,half_life=30,without=focus+flanking"),
    ) {
        for bot in [Bot::default().with_toml(&text), Bot::parse(&typed)].into_iter().flatten() {
            let again = Bot::default().with_toml(&bot.to_toml()).unwrap();
            assert_eq!((again.weights, again.to_mermaid()), (bot.weights, bot.to_mermaid()));
        }
    }

    #[test]
    fn damaged_rules_are_read_or_refused_by_line(text in damaged_text(Rules::DEFAULTS)) {
        match Rules::default().with_toml(&text) {
            Ok(rules) => {
                let lines: String = rules.settings().iter().map(|(name, value)| format!("{name} = '{value}'\n")).collect();
                assert_eq!(Rules::default().with_toml(&lines).unwrap(), rules);
            }
            Err(error) => assert!(error.line.is_some(), "{error}"),
        }
    }

    #[test]
    fn a_damaged_query_that_opens_can_be_saved(text in damaged_text(QUERY)) {
        if let Ok(query) = PositionQuery::from_toml(&text, &["loot"]) {
            assert_eq!(PositionQuery::from_toml(&query.to_toml(), &["loot"]).unwrap(), query);
        }
    }

    #[test]
    fn a_damaged_study_is_read_or_refused_by_name(text in damaged_text(STUDY)) {
        let (_folder, file) = file_with("study.toml", text);
        if let Err(error) = Study::open(&file) {
            assert!(error.is_bad_input() && error.to_string().contains("study.toml"), "{error}");
        }
    }
}
