use enfilade_arena::{Leg, Team};
use enfilade_lab::{Runner, Tournament, TournamentVerdict};
use enfilade_level::{Generator, Level};

use crate::arena;

#[test]
fn any_number_of_threads_gives_the_same_tournament() {
    let arena = arena(Level::open("maze").unwrap(), ["hunter", "soldier:preset=cautious"], 3.0);
    let [one, two, many] = [1, 2, 7].map(|threads| {
        Tournament::new(15).seed(9).play(&arena, &Runner::new().threads(threads)).unwrap()
    });
    assert!(one == two && one == many);
    assert_eq!(one.matches.len(), 16);
    assert_eq!(
        one.matches[2..4],
        [Leg::First, Leg::Swapped].map(|leg| arena.play(90_000_002, leg))
    );
}

#[test]
fn different_seeds_share_no_match_and_the_default_counts_from_one() {
    let arena = arena(Level::open("field").unwrap(), ["soldier"; 2], 0.01);
    let seeds = |plan: Tournament| {
        let matches = plan.play(&arena, &Runner::new()).unwrap().matches;
        matches.iter().step_by(2).map(|played| played.seed).collect::<Vec<_>>()
    };
    assert_eq!(seeds(Tournament::new(6)), [1, 2, 3]);
    let runs = (0..20).chain([1000, 10_000_001, 1 << 32, 1 << 57, 1 << 63, u64::MAX - 1, u64::MAX]);
    let mut firsts: Vec<u64> = runs.map(|run| seeds(Tournament::new(2).seed(run))[0]).collect();
    firsts.sort();
    let longest = Tournament::MAX_MATCHES as u64;
    assert!(firsts.windows(2).all(|pair| pair[1] - pair[0] >= longest), "{firsts:?}");
}

#[test]
fn the_better_bot_wins_in_either_colour() {
    for (bots, verdict) in [
        (["hunter", "soldier"], TournamentVerdict::Blue),
        (["soldier", "pack"], TournamentVerdict::Orange),
    ] {
        let result = Tournament::new(10)
            .play(&arena(Level::open("hybrid").unwrap(), bots, 20.0), &Runner::new())
            .unwrap();
        assert_eq!(result.verdict, verdict);
        assert!(
            result.sentence().to_lowercase().starts_with(&format!("{verdict} is better: it takes"))
        );
    }
}

#[test]
fn swapping_cancels_an_unfair_level() {
    // Every destination is at orange's door, where its team heals and respawns.
    let row = |middle: &str| format!("{middle:.>60}\n");
    let text =
        [row("").repeat(5), row("1.2.O...").replacen('.', "B", 1), row("3.4.."), row("").repeat(5)]
            .concat();
    let arena = arena(Level::from_text(&text).unwrap(), ["soldier"; 2], 10.0);
    let share =
        |plan: Tournament| plan.play(&arena, &Runner::new()).unwrap().orange_share.mean.estimate;
    let unswapped = share(Tournament::new(40).without_swapping());
    assert!((unswapped - 0.5).abs() > 0.04, "{unswapped}");
    assert!((share(Tournament::new(40)) - 0.5).abs() < 0.015);
}

#[test]
fn a_tournament_without_points_is_inconclusive_and_says_why() {
    let arena = arena(Level::open("field").unwrap(), ["soldier"; 2], 0.01);
    let result = Tournament::new(4).play(&arena, &Runner::new()).unwrap();
    assert_eq!(
        (result.verdict, result.orange_share.mean.estimate),
        (TournamentVerdict::Inconclusive, 0.5)
    );
    assert!(result.sentence().starts_with("Nobody scored"));
    assert!(
        [0, usize::MAX]
            .iter()
            .all(|&matches| Tournament::new(matches).play(&arena, &Runner::new()).is_err())
    );
}

fn check_equal_bots(matches: usize) {
    for &kind in Generator::ALL {
        let arena = arena(Level::built_in(kind).unwrap(), ["soldier"; 2], 20.0);
        let result =
            Tournament::new(matches).without_swapping().play(&arena, &Runner::new()).unwrap();
        assert!(
            (0.48..0.52).contains(&result.orange_share.mean.estimate),
            "{kind:?}: {}",
            result.sentence()
        );
        for team in Team::BOTH {
            assert!(
                (60.0..160.0).contains(&result.mean_score(team)),
                "{kind:?}: {}",
                result.mean_score(team)
            );
            let tallies = || result.matches.iter().map(|result| result.tally(team));
            let kills = tallies().map(|tally| tally.score).sum::<u32>();
            assert!(4 * tallies().map(|tally| tally.melee_kills).sum::<u32>() < kills);
            assert!(4 * tallies().map(|tally| tally.base_kills).sum::<u32>() < kills);
        }
    }
}

#[test]
fn equal_bots_share_the_kills_on_the_published_scale_by_rifle_and_away_from_the_bases() {
    check_equal_bots(40);
}

#[test]
fn equal_bots_are_called_different_about_one_time_in_twenty() {
    let arena = arena(Level::open("gen:hybrid:3").unwrap(), ["soldier"; 2], 1.0);
    let verdict =
        |run: u64| Tournament::new(20).seed(run).play(&arena, &Runner::new()).unwrap().verdict;
    let false_alarms =
        (0..400).filter(|&run| verdict(run) != TournamentVerdict::Inconclusive).count();
    println!("{false_alarms} of 400 tournaments named a winner");
    assert!((8..=32).contains(&false_alarms));
}

/// For `.ci/run --full`.
mod long {
    use super::*;

    #[test]
    #[ignore = "takes about a minute"]
    fn equal_bots_share_the_kills_over_four_hundred_matches() {
        check_equal_bots(400);
    }
}
