//! The crowd on a real level, judged as Detour's is.

use enfilade_peers::crowds::{self, Walkers};
use enfilade_peers::levels::{self, LEVELS};
use enfilade_peers::recast::Detour;

#[test]
fn ninety_nine_of_a_hundred_cross_the_dungeon_and_stay_on_the_mesh() {
    let level = levels::read("dungeon.obj");
    let (ours, mut theirs) = (levels::bake(&level, 2), Detour::solo(&level));
    for seed in 101..=110 {
        let trips = crowds::trips(&ours, &mut theirs, 100, seed);
        let (mut crowd, _) = crowds::both(&ours, &theirs, &trips);
        let outcome =
            crowds::judge(&mut crowd, &trips, |point| ours.nearest(point, 0.01).is_some());
        assert!(outcome.came >= 99 && outcome.strayed == 0, "seed {seed}: {outcome:?}");
        assert!(outcome.deepest < 0.1, "seed {seed}: {outcome:?}");
    }
}

#[test]
fn a_thousand_have_paths_within_ten_ticks() {
    for name in LEVELS {
        let level = levels::read(name);
        let (ours, mut theirs) = (levels::bake(&level, 2), Detour::solo(&level));
        let trips = crowds::trips(&ours, &mut theirs, 1000, 2);
        let (mut crowd, _) = crowds::both(&ours, &theirs, &trips);
        (0..10).for_each(|_| crowd.tick());
        assert!(crowd.read().iter().all(|agent| agent.1), "{name}");
    }
}
