//! Bots that move by time-bounded A*.

use enfilade_arena::*;
use enfilade_level::Level;

/// Orange's arrivals in the gauntlet.
fn arrivals(level: &str, bot: &str) -> u32 {
    let bots = ["soldier", bot].map(|bot| Bot::open(bot).unwrap());
    let arena =
        Arena::new(Level::open(level).unwrap(), Rules::for_mode(Mode::Gauntlet), bots).unwrap();
    (1..4).map(|seed| arena.play(seed, Leg::First).tally(Team::Orange).score).sum()
}

#[test]
fn more_thought_for_each_step_gets_through_a_maze_sooner() {
    let [hasty, careful, exact] =
        [2, 500, 0].map(|expansions| arrivals("maze", &format!("soldier:expansions={expansions}")));
    assert!(
        0 < hasty && hasty < careful && 10 * careful > 8 * exact,
        "{hasty}, {careful}, {exact}"
    );
}

#[test]
fn it_honours_tactical_costs() {
    let [plain, wary] =
        ["soldier", "runner"].map(|bot| arrivals("field", &format!("{bot}:expansions=500")));
    assert!(10 * wary > 11 * plain, "{wary} against {plain}");
}
