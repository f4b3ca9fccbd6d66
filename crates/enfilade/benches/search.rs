//! The grid kernel beside the `pathfinding` crate: the same queries and costs, in the same run.
//!
//! `cargo bench --bench search [-- MAP...]` reads Moving AI scenarios from the folder that
//! `ENFILADE_GRIDS` names, by default `../shared/data/grids`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cpu_time::ThreadTime;
use enfilade::level::Scenario;
use enfilade::nav::{Costs, Dice, Graph, Grid, GridSearch, Place, Places, Query, Search};

/// Queries a map, spread evenly from the shortest to the longest.
const QUERIES: usize = 100;

/// Both sides run this many times, in turn, and the fastest time of each counts.
const ROUNDS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let default = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/grids");
    let folder = std::env::var_os("ENFILADE_GRIDS").map_or(default, PathBuf::from);
    let mut files = std::fs::read_dir(&folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "scen"));
    files.sort();

    println!(
        "{:<14} {:<6} {:>10} {:>10} {:>7} {:>8} {:>7}",
        "map", "costs", "peer µs", "ours µs", "ratio", "ns/cell", "B/cell"
    );
    let mut log_ratios = [Vec::new(), Vec::new()];
    for file in files {
        let name = file.file_prefix().unwrap_or_default().to_string_lossy();
        if !wanted.is_empty() && !wanted.iter().any(|wanted| name.contains(wanted)) {
            continue;
        }
        let scenario = Scenario::read(&file)?;
        let level = scenario.level()?;
        let Ok(ends) = scenario.ends(&level) else {
            println!("{name:<14} left out: its scenario has ends on blocked cells");
            continue;
        };
        let ends: Vec<_> = ends.iter().copied().step_by(ends.len().div_ceil(QUERIES)).collect();
        let grid = level.grid();
        for (logs, (kind, costs)) in
            log_ratios.iter_mut().zip([("blobs", blobs(grid)?), ("dense", dense(grid)?)])
        {
            print!("{name:<14} {kind:<6} ");
            logs.push(race(grid, &costs, &ends)?.ln());
        }
    }
    let [blobs, dense] =
        log_ratios.map(|logs| (logs.iter().sum::<f64>() / logs.len() as f64).exp());
    println!("geometric mean: {blobs:.1}× with blobs, {dense:.1}× with dense costs");
    Ok(())
}

/// Cones of radius 5 to 15 and peak 10, until they cover a tenth of the walkable cells.
fn blobs(grid: &Grid) -> Result<Costs, Box<dyn Error>> {
    let mut dice = Dice::new(&[1]);
    let mut extra = vec![0.0_f32; grid.place_count()];
    let mut covered = 0;
    while covered < grid.walkable_count() / 10 {
        let place = Place(dice.below(extra.len()) as u32);
        let (centre, radius) = (grid.position(place), dice.between(5.0, 15.0));
        if grid.is_open(place) {
            grid.within(centre, radius, |place, position| {
                let danger = 10.0 * (1.0 - centre.distance(position) / radius);
                covered +=
                    usize::from(grid.is_open(place) && extra[place.index()] == 0.0 && danger > 0.0);
                extra[place.index()] = extra[place.index()].max(danger);
            });
        }
    }
    Ok(Costs::from_values(extra)?)
}

fn dense(grid: &Grid) -> Result<Costs, Box<dyn Error>> {
    let mut dice = Dice::new(&[2]);
    Ok(Costs::from_values((0..grid.place_count()).map(|_| dice.between(0.0, 4.0)).collect())?)
}

/// Prints one row, and returns the peer's time over ours.
fn race(grid: &Grid, costs: &Costs, ends: &[(Place, Place)]) -> Result<f64, Box<dyn Error>> {
    let peer = Peer::new(grid, costs);
    let mut search = GridSearch::new();
    let (mut their_time, mut our_time) = (Duration::MAX, Duration::MAX);
    let (mut theirs, mut ours, mut expanded) = (Vec::new(), Vec::new(), 0);
    for _ in 0..ROUNDS {
        let clock = ThreadTime::now();
        theirs = ends.iter().map(|&(from, to)| peer.find(from, to)).collect();
        their_time = their_time.min(clock.elapsed());

        (ours, expanded) = (Vec::new(), 0);
        let clock = ThreadTime::now();
        for &(from, to) in ends {
            search.find(grid, &Query::new(from, to).costs(costs))?;
            ours.push(search.path().to_vec());
            expanded += search.expanded();
        }
        our_time = our_time.min(clock.elapsed());
    }
    let cost = |path: &[Place]| {
        costs.along(grid, &path.iter().map(|&place| grid.position(place)).collect::<Vec<_>>())
    };
    if let Some(query) =
        theirs.iter().zip(&ours).position(|(a, b)| (cost(a) - cost(b)).abs() > 1e-3 * cost(a))
    {
        return Err(format!("the two sides disagree on the cost of query {query}").into());
    }
    let each = |time: Duration| time.as_secs_f64() * 1e6 / ends.len() as f64;
    let ratio = their_time.as_secs_f64() / our_time.as_secs_f64();
    let per_cell = our_time.as_secs_f64() * 1e9 / expanded as f64;
    let scratch = search.scratch_bytes() as f64 / grid.place_count() as f64;
    println!(
        "{:>10.1} {:>10.1} {ratio:>6.1}× {per_cell:>8.1} {scratch:>7.1}",
        each(their_time),
        each(our_time)
    );
    Ok(ratio)
}

/// `pathfinding` at its best: u32 nodes and costs, legal moves and weights worked out beforehand,
/// and a successor function that allocates nothing.
struct Peer {
    width: i32,
    moves: Vec<u8>,
    /// 1 + the extra cost, in 512ths.
    weights: Vec<u32>,
}

impl Peer {
    const STEPS: [(i32, i32); 8] =
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    const STRAIGHT: u32 = 70;
    const DIAGONAL: u32 = 99;

    fn new(grid: &Grid, costs: &Costs) -> Self {
        let legal_moves = |place: Place| {
            let (mut bits, from) = (0, grid.cell(place));
            grid.moves(place, |next, _| {
                let step = (grid.cell(next).column - from.column, grid.cell(next).row - from.row);
                bits |=
                    Self::STEPS.iter().position(|&known| known == step).map_or(0, |bit| 1 << bit);
            });
            bits
        };
        Self {
            width: grid.width() as i32,
            moves: (0..grid.place_count() as u32).map(Place).map(legal_moves).collect(),
            weights: costs
                .values()
                .iter()
                .map(|extra| ((1.0 + extra) * 512.0).round() as u32)
                .collect(),
        }
    }

    fn find(&self, from: Place, to: Place) -> Vec<Place> {
        let successors = |&node: &u32| {
            let (moves, weight) = (self.moves[node as usize], self.weights[node as usize]);
            (0..8).filter(move |bit| moves >> bit & 1 == 1).map(move |bit| {
                let next =
                    node.wrapping_add_signed(Self::STEPS[bit].1 * self.width + Self::STEPS[bit].0);
                let length = if bit < 4 { Self::STRAIGHT } else { Self::DIAGONAL };
                (next, length * (weight + self.weights[next as usize]))
            })
        };
        let width = self.width as u32;
        let goal = (to.0 % width, to.0 / width);
        let octile = |&node: &u32| {
            let (across, down) = ((node % width).abs_diff(goal.0), (node / width).abs_diff(goal.1));
            1024 * (Self::STRAIGHT * across.max(down)
                + (Self::DIAGONAL - Self::STRAIGHT) * across.min(down))
        };
        let found = pathfinding::prelude::astar(&from.0, successors, octile, |&node| node == to.0);
        found.map_or_else(Vec::new, |(path, _)| path.into_iter().map(Place).collect())
    }
}
