//! Simulated time over CPU time, for 20-minute matches on one core.
//!
//! `cargo bench --bench arena`. Each match is set up afresh, so measuring the level counts too.

use std::error::Error;

use cpu_time::ThreadTime;
use enfilade::arena::{Arena, Bot, Leg, Rules};
use enfilade::level::{Kind, Level};

const MATCHES: u64 = 20;
const ORANGE_BOTS: [&str; 6] = [
    "soldier",
    "soldier:deaths=1,enemies=1,exposure=1",
    "soldier:deaths=1,enemies=1",
    "hunter",
    "pack",
    "veteran",
];

fn main() -> Result<(), Box<dyn Error>> {
    print!("{:<40}", "× real time, soldier against");
    Kind::ALL.iter().for_each(|kind| print!("{:>9}", kind.name()));
    for orange in ORANGE_BOTS {
        print!("\n{orange:<40}");
        for &kind in Kind::ALL {
            let clock = ThreadTime::now();
            let mut simulated = 0.0;
            for seed in 1..=MATCHES {
                let arena = Arena::new(
                    Level::built_in(kind)?,
                    Rules::default(),
                    [Bot::default(), Bot::open(orange)?],
                )?;
                std::hint::black_box(arena.play(seed, Leg::First));
                simulated += 60.0 * f64::from(arena.rules().minutes);
            }
            print!("{:>9.0}", simulated / clock.elapsed().as_secs_f64());
        }
    }
    println!();
    Ok(())
}
