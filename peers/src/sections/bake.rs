//! Triangles to a mesh that is ready for queries.

use enfilade_peers::levels::{self, LEVELS};
use enfilade_peers::recast::Detour;

use super::table::{self, excess, milliseconds, ratio};
use super::timing::{best_of, cpu_seconds, wall_seconds};

const ROUNDS: usize = 7;

pub fn run() {
    table::begin(
        "Baking",
        "Recast runs on one thread, as one mesh and in tiles of 32, 64 and 128 cells. Ratios are to its fastest. \
         Two threads are timed by the wall clock, and the rest by processor time.",
        &[
            "level",
            "area",
            "Recast's",
            "difference",
            "Recast solo",
            "Recast tiled",
            "one thread",
            "ratio",
            "two threads",
            "ratio",
        ],
    );
    for name in LEVELS {
        let level = levels::read(name);
        let [solo, small, medium, large, one, two] = best_of(ROUNDS, || {
            let tiled = |cells| cpu_seconds(|| Detour::tiled(&level, cells)).0;
            [
                cpu_seconds(|| Detour::solo(&level)).0,
                tiled(32),
                tiled(64),
                tiled(128),
                cpu_seconds(|| levels::bake(&level, 1)).0,
                wall_seconds(|| levels::bake(&level, 2)).0,
            ]
        });
        let tiled = small.min(medium).min(large);
        let (ours, theirs) = (levels::bake(&level, 1).area(), Detour::solo(&level).area());
        table::row(&[
            name.to_owned(),
            format!("{ours:.0} m²"),
            format!("{theirs:.0} m²"),
            excess(ours / theirs),
            milliseconds(solo),
            milliseconds(tiled),
            milliseconds(one),
            ratio(one, solo.min(tiled)),
            milliseconds(two),
            ratio(two, solo.min(tiled)),
        ]);
    }
}

pub fn rotations() {
    table::begin(
        "Baking turned levels",
        "Our area against Recast's, with the level turned in 36 steps of 10°. A lost tile would show as a fall.",
        &["level", "least", "most"],
    );
    for name in LEVELS {
        let level = levels::read(name);
        let ratios = (0..36_u8).map(|step| {
            let level = levels::turned(&level, (10.0 * f32::from(step)).to_radians());
            levels::bake(&level, 2).area() / Detour::solo(&level).area()
        });
        let (least, most) =
            ratios.fold((f64::MAX, 0.0), |(least, most), it| (it.min(least), it.max(most)));
        table::row(&[name.to_owned(), excess(least), excess(most)]);
    }
}
