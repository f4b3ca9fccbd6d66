//! Tournaments and their statistics.

use enfilade_arena::{Arena, Bot, Leg, Rules, Team};
use enfilade_lab::{Share, Tournament, Verdict};
use enfilade_level::{Kind, Level};
use enfilade_nav::Dice;

fn arena(level: Level, bots: [&str; 2], minutes: f32) -> Arena {
    let mut rules = Rules::default();
    rules.minutes = minutes;
    Arena::new(level, rules, bots.map(|bot| Bot::open(bot).unwrap())).unwrap()
}

#[test]
fn shares_agree_with_scipy() {
    // `ttest_1samp(x, 0.5)` for the first two, and `binomtest(10, 10)` for the unanimous sample.
    for (samples, expected) in [
        (
            &[0.52, 0.47, 0.61, 0.55, 0.58, 0.49, 0.66][..],
            [0.554285714, 0.491819899, 0.616751529, 0.077585615],
        ),
        (&[0.4, 0.45], [0.425, 0.107344882, 0.742655118, 0.204832765]),
        (&[1.0; 10], [1.0, 0.691502892, 1.0, 0.001953125]),
    ] {
        let Share { mean, p_value, .. } = Share::of(samples);
        let found = [mean.estimate, mean.low, mean.high, p_value];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-8), "{found:?}");
    }
}

#[test]
fn one_pair_or_none_decides_nothing() {
    for samples in [&[][..], &[1.0], &[0.3], &[f64::NAN, 0.2]] {
        let share = Share::of(samples);
        assert!(
            share.mean.low < 0.05 && share.mean.high > 0.95 && share.p_value == 1.0,
            "{share:?}"
        );
    }
}

#[test]
fn the_interval_misses_one_time_in_twenty_and_agrees_with_the_p_value() {
    let dice = &mut Dice::new(&[]);
    let misses = (0..4000).filter(|_| {
        let share = Share::of(
            &[(); 10].map(|()| f64::from(dice.between(0.2, 0.3) + dice.between(0.2, 0.3))),
        );
        assert_eq!(share.p_value < 0.05, share.mean.low > 0.5 || share.mean.high < 0.5);
        share.p_value < 0.05
    });
    assert!((160..240).contains(&misses.count()));
}

#[test]
fn any_number_of_threads_gives_the_same_tournament() {
    let arena = arena(Level::open("maze").unwrap(), ["hunter", "soldier:preset=cautious"], 3.0);
    let [one, two, many] =
        [1, 2, 7].map(|threads| Tournament::new(15).seed(9).threads(threads).play(&arena).unwrap());
    assert!(one == two && one == many);
    assert_eq!(one.matches.len(), 16);
    assert_eq!(one.matches[2..4], [arena.play(10, Leg::First), arena.play(10, Leg::Swapped)]);
}

#[test]
fn the_better_bot_wins_in_either_colour() {
    for (bots, verdict) in
        [(["hunter", "soldier"], Verdict::Blue), (["soldier", "pack"], Verdict::Orange)]
    {
        let result =
            Tournament::new(10).play(&arena(Level::open("hybrid").unwrap(), bots, 20.0)).unwrap();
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
    let share = |plan: Tournament| plan.play(&arena).unwrap().orange_share.mean.estimate;
    let unswapped = share(Tournament::new(40).without_swapping());
    assert!((unswapped - 0.5).abs() > 0.04, "{unswapped}");
    assert!((share(Tournament::new(40)) - 0.5).abs() < 0.015);
}

#[test]
fn a_tournament_without_points_is_inconclusive_and_says_why() {
    let arena = arena(Level::open("field").unwrap(), ["soldier"; 2], 0.01);
    let result = Tournament::new(4).play(&arena).unwrap();
    assert_eq!((result.verdict, result.orange_share.mean.estimate), (Verdict::Inconclusive, 0.5));
    assert!(result.sentence().starts_with("Nobody scored"));
    assert!([0, usize::MAX].iter().all(|&matches| Tournament::new(matches).play(&arena).is_err()));
}

fn check_equal_bots(matches: usize) {
    for &kind in Kind::ALL {
        let arena = arena(Level::built_in(kind).unwrap(), ["soldier"; 2], 20.0);
        let result = Tournament::new(matches).without_swapping().play(&arena).unwrap();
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
#[ignore = "takes about a minute"]
fn and_over_four_hundred_matches() {
    check_equal_bots(400);
}
