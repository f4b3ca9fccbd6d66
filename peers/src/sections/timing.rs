//! Fair clocks: the sides take turns, and each keeps its best round.

use std::hint::black_box;
use std::time::Instant;

use cpu_time::ThreadTime;

/// The seconds of processor time that this thread spends on `work`, not counting dropping its result.
pub fn cpu_seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let clock = ThreadTime::now();
    let result = black_box(work());
    (clock.elapsed().as_secs_f64(), result)
}

/// The seconds that pass during `work`, for work on several threads.
pub fn wall_seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let clock = Instant::now();
    let result = black_box(work());
    (clock.elapsed().as_secs_f64(), result)
}

/// Each side's least time. One call of `round` times every side once.
pub fn best_of<const SIDES: usize>(
    rounds: usize,
    mut round: impl FnMut() -> [f64; SIDES],
) -> [f64; SIDES] {
    (0..rounds).fold([f64::MAX; SIDES], |best, _| {
        let times = round();
        std::array::from_fn(|side| best[side].min(times[side]))
    })
}
