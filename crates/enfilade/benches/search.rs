//! The optimal grid searches beside the `pathfinding` crate: the same queries and costs, in the same run.
//!
//! `cargo bench --bench search [-- MAP...]`

#[path = "support/peer.rs"]
mod peer;
mod support;

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use enfilade::nav::{Costs, Graph, Grid, GridSearch, JumpSearch, Place, Query, Search};
use peer::Peer;
use support::{Map, arguments, blobs, dense, maps, path_cost};

const QUERIES: usize = 100;

/// All sides run this many times, in turn, and the fastest time of each counts.
const ROUNDS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "map            costs   search      peer µs    ours µs   ratio  prepare ms  prepared B/cell"
    );
    let mut log_ratios = BTreeMap::<_, Vec<f64>>::new();
    for map in maps(&arguments(), QUERIES)? {
        let grid = map.level.grid()?;
        let (mut kernel, mut marked) = (GridSearch::new(), GridSearch::new().with_landmarks(32));
        for (kind, costs) in [
            ("uniform", Costs::zero(grid.place_count())),
            ("blobs", blobs(grid)?),
            ("dense", dense(grid)?),
        ] {
            let mut jumps = JumpSearch::default();
            let mut searches: [(_, &mut dyn Search<Grid>); 2] = match kind {
                "uniform" => [("jps", &mut jumps), ("landmarks", &mut marked)],
                _ => [("astar", &mut kernel), ("landmarks", &mut marked)],
            };
            let ratios = race(&map, (kind, &costs), &mut searches)?;
            for (search, ratio) in searches.iter().zip(ratios) {
                log_ratios.entry((search.0, kind)).or_default().push(ratio.ln());
            }
        }
        println!(
            "{:<14} astar's scratch is {:.1} bytes a cell",
            map.name,
            kernel.scratch_bytes() as f64 / grid.place_count() as f64
        );
    }
    for ((search, kind), logs) in log_ratios {
        println!(
            "geometric mean: {search} is {:.1}× with {kind} costs",
            (logs.iter().sum::<f64>() / logs.len() as f64).exp()
        );
    }
    Ok(())
}

/// Prints a row for each search, and returns the peer's time over each one's.
fn race(
    map: &Map,
    (kind, costs): (&str, &Costs),
    searches: &mut [(&str, &mut dyn Search<Grid>); 2],
) -> Result<[f64; 2], Box<dyn Error>> {
    let (grid, ends) = (map.level.grid()?, &map.ends);
    let (peer, mut preparation) = (Peer::new(grid, costs), Vec::new());
    for (_, search) in searches.iter_mut() {
        let clock = ThreadTime::now();
        preparation.push((search.prepare(grid, Some(costs))?, clock.elapsed()));
    }
    let (mut their_time, mut our_times) = (Duration::MAX, [Duration::MAX; 2]);
    for _ in 0..ROUNDS {
        let clock = ThreadTime::now();
        let theirs: Vec<_> = ends.iter().map(|&(from, to)| peer.find(from, to)).collect();
        their_time = their_time.min(clock.elapsed());
        for ((name, search), time) in searches.iter_mut().zip(&mut our_times) {
            let (mut ours, clock) = (Vec::new(), ThreadTime::now());
            for &(from, to) in ends {
                search.find(grid, &Query::new(from, to).costs(costs))?;
                ours.push(search.path().to_vec());
            }
            *time = clock.elapsed().min(*time);
            let cost = |path: &[Place]| path_cost(grid, costs, path);
            if let Some(query) = theirs
                .iter()
                .zip(&ours)
                .position(|(a, b)| (cost(a) - cost(b)).abs() > 1e-3 * cost(a))
            {
                return Err(
                    format!("{name} and the peer disagree on the cost of query {query}").into()
                );
            }
        }
    }
    let each = |time: Duration| time.as_secs_f64() * 1e6 / ends.len() as f64;
    for (((name, _), time), (bytes, preparing)) in searches.iter().zip(our_times).zip(preparation) {
        let (theirs, ours, memory) =
            (each(their_time), each(time), bytes as f64 / grid.place_count() as f64);
        println!(
            "{:<14} {kind:<7} {name:<9} {theirs:>9.1} {ours:>10.1} {:>6.1}× {:>11.1} {memory:>16.1}",
            map.name,
            theirs / ours,
            preparing.as_secs_f64() * 1e3
        );
    }
    Ok(our_times.map(|time| each(their_time) / each(time)))
}
