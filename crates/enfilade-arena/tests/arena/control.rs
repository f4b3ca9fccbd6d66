//! The mode `control`, and the baselines `regular` and `camper`.

use enfilade_arena::*;
use enfilade_level::Level;
use enfilade_nav::Vec3;

pub fn arena(mode: Mode, set: &str, level: &str, bots: [&str; 2], minutes: f32) -> Arena {
    let mut rules = Rules::for_mode(mode).with_set(set).unwrap();
    rules.minutes = minutes;
    Arena::new(Level::open(level).unwrap(), rules, bots.map(|bot| Bot::open(bot).unwrap())).unwrap()
}

#[test]
fn a_team_scores_for_each_second_that_it_is_alone_in_the_zone() {
    for (set, level) in [("thesis", "field"), ("shooter", "depot")] {
        let arena = arena(Mode::Control, set, level, ["pack", "regular"], 12.0);
        let (mut game, mut alone, mut zones) = (arena.start(3, Leg::First), [0, 0], Vec::new());
        while !game.is_over() {
            let zone = game.zone().unwrap();
            zones.push(zone);
            game.step();
            let is_there = |team| {
                game.bodies().iter().any(|it| {
                    it.team == team
                        && it.is_alive()
                        && it.position.distance(zone) <= 5.0
                        && (it.position.y - zone.y).abs() <= 1.7
                })
            };
            for team in Team::BOTH {
                alone[team.index()] += u32::from(is_there(team) && !is_there(team.other()));
            }
        }
        assert_eq!(Team::BOTH.map(|team| game.score(team)), alone.map(|ticks| ticks / 20));
        assert!(alone[0] > 0 && alone[1] > 0 && game.result().tally(Team::Blue).rifle_kills > 0);
        let stays: Vec<&[Vec3]> = zones.chunk_by(|a, b| a == b).collect();
        assert!(stays.iter().all(|stay| stay.len() == 1800));
        for round in stays.chunks(4) {
            assert!(
                arena
                    .sites()
                    .destinations
                    .iter()
                    .all(|site| round.iter().any(|stay| stay[0] == *site))
            );
        }
    }
}

#[test]
fn the_dead_wait_six_seconds_under_any_rules_and_camping_scores_nothing() {
    let mut game =
        arena(Mode::Control, "thesis", "hybrid", ["soldier", "hunter"], 2.0).start(1, Leg::First);
    let mut lives = Vec::new();
    while !game.is_over() {
        game.step();
        lives.push(game.bodies()[0].is_alive());
    }
    assert_eq!(lives.chunk_by(|a, b| a == b).nth(1).map(<[bool]>::len), Some(120));
    let result =
        arena(Mode::Control, "shooter", "hybrid", ["camper", "soldier"], 2.0).play(1, Leg::First);
    assert!(result.tally(Team::Blue).score == 0 && result.tally(Team::Orange).score > 60);
}

#[test]
fn regular_beats_the_older_baselines_and_camper_beats_those_who_walk_in() {
    for (mode, set, bots) in [
        (Mode::Control, "shooter", ["pack", "regular"]),
        (Mode::Control, "thesis", ["soldier", "regular"]),
        (Mode::Deathmatch, "lethal", ["hunter", "regular"]),
        (Mode::Deathmatch, "thesis", ["soldier", "camper"]),
    ] {
        let arena = arena(mode, set, "hybrid", bots, 6.0);
        let results = [Leg::First, Leg::Swapped].map(|leg| arena.play(1, leg));
        let [blue, orange] =
            Team::BOTH.map(|team| results.iter().map(|it| it.tally(team).score).sum::<u32>());
        assert!(2 * orange > 3 * blue, "{bots:?} in {mode} under {set}: {blue} to {orange}");
    }
}

#[test]
fn regular_and_camper_play_their_pinned_matches() {
    let played = [
        (Mode::Control, "shooter", "field", "regular"),
        (Mode::Control, "lethal", "maze", "pack"),
        (Mode::Control, "thesis", "hybrid", "soldier"),
        (Mode::Deathmatch, "shooter", "depot", "regular"),
        (Mode::Deathmatch, "shooter", "hybrid", "camper"),
    ]
    .map(|(mode, set, level, blue)| {
        arena(mode, set, level, [blue, "regular"], 6.0).play(1, Leg::First).hash.to_string()
    });
    assert_eq!(
        played,
        [
            "bc6fae4a78ea77f0",
            "781a31c7a7c50294",
            "f3cb4ad6f721bcdf",
            "33b47d08938bd29b",
            "7d8ca88bb313df3d"
        ]
    );
}
