//! Where a match's bases and destinations are.

use enfilade_nav::{Cell, Graph, Grid, GridSearch, Place, Places, Search, Vec3};

use crate::{Level, Mark, Problem};

const PLACED_DESTINATIONS: usize = 4;

/// A placed site wants this many metres of floor all round, so that a team fits.
const ELBOW_ROOM: f32 = 2.4;

/// The bases and destinations of a level. Each can be reached from every other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sites {
    /// The centres of the blue and the orange base.
    pub bases: [Vec3; 2],
    /// The places that bots walk to, in the order of their numbers.
    pub destinations: Vec<Vec3>,
    /// Whether the level lacked a base, which was therefore placed.
    pub placed_bases: bool,
    /// Whether the level had no destinations, which were therefore placed.
    pub placed_destinations: bool,
}

pub(crate) fn find(level: &Level) -> Result<Sites, Problem> {
    let grid = level.grid();
    let marked_bases = [Mark::BlueBase, Mark::OrangeBase].map(|base| centre_of(level, base));
    let mut destinations: Vec<Place> =
        (1..=9).filter_map(|number| centre_of(level, Mark::Destination(number))).collect();
    let placed_destinations = destinations.is_empty();

    let marked = marked_bases.iter().flatten().chain(&destinations).next().copied();
    let anchor = marked.or_else(|| in_largest_area(grid)).ok_or(Problem::NoRoom)?;
    let mut spreader = Spreader { grid, anchor, candidates: None };
    let [blue, orange] = match marked_bases {
        [Some(blue), Some(orange)] => [blue, orange],
        [Some(blue), None] => [blue, spreader.furthest_from(&[blue])?],
        [None, Some(orange)] => [spreader.furthest_from(&[orange])?, orange],
        [None, None] => {
            let blue = spreader.furthest_from(&[anchor])?;
            [blue, spreader.furthest_from(&[blue])?]
        }
    };

    let others = [("orange base", orange)]
        .into_iter()
        .chain(destinations.iter().map(|&place| ("destination", place)));
    for (what, place) in others {
        if !grid.may_connect(blue, place) {
            return Err(Problem::CutOff { what, cell: grid.cell(place), base: grid.cell(blue) });
        }
    }
    if placed_destinations {
        destinations = spreader.spread(&[blue, orange], PLACED_DESTINATIONS);
    }
    Ok(Sites {
        bases: [blue, orange].map(|base| grid.position(base)),
        destinations: destinations.into_iter().map(|place| grid.position(place)).collect(),
        placed_bases: marked_bases.contains(&None),
        placed_destinations,
    })
}

/// The middle one of the cells that carry `mark`. Ties go toward the level's centre and then
/// clockwise round it, so that a symmetric level gets symmetric sites.
fn centre_of(level: &Level, mark: Mark) -> Option<Place> {
    let grid = level.grid();
    let point = |cell: Cell| (i128::from(cell.column), i128::from(cell.row));
    let cells = || level.marks().iter().filter(|(_, found)| *found == mark).map(|&(cell, _)| cell);
    let count = cells().count() as i128;
    let sum = cells().map(point).fold((0, 0), |sum, (column, row)| (sum.0 + column, sum.1 + row));
    let inward = (
        count * (grid.width() as i128 - 1) - 2 * sum.0,
        count * (grid.height() as i128 - 1) - 2 * sum.1,
    );
    let rank = |cell: &Cell| {
        let (across, down) = (count * point(*cell).0 - sum.0, count * point(*cell).1 - sum.1);
        (
            across * across + down * down,
            -(across * inward.0 + down * inward.1),
            across * inward.1 - down * inward.0,
        )
    };
    grid.place(cells().min_by_key(rank)?)
}

fn every_place(grid: &Grid) -> impl DoubleEndedIterator<Item = Place> + use<> {
    (0..grid.place_count() as u32).map(Place)
}

fn in_largest_area(grid: &Grid) -> Option<Place> {
    every_place(grid)
        .rev()
        .max_by_key(|&place| grid.area_size(place))
        .filter(|&place| grid.is_open(place))
}

/// Picks places in one area, each as far on foot from the earlier ones as can be.
struct Spreader<'a> {
    grid: &'a Grid,
    anchor: Place,
    candidates: Option<Vec<Place>>,
}

impl Spreader<'_> {
    fn furthest_from(&mut self, taken: &[Place]) -> Result<Place, Problem> {
        self.spread(taken, 1).pop().ok_or(Problem::NoRoom)
    }

    fn spread(&mut self, taken: &[Place], count: usize) -> Vec<Place> {
        let grid = self.grid;
        let candidates = self.candidates.get_or_insert_with(|| candidates(grid, self.anchor));
        let mut search = GridSearch::new();
        let mut gaps = vec![f32::INFINITY; candidates.len()];
        let mut sites = taken.to_vec();
        for measured in 0.. {
            if measured == sites.len() {
                let widest = gaps.iter().zip(candidates.iter()).max_by(|a, b| a.0.total_cmp(b.0));
                sites.extend(widest.filter(|(gap, _)| **gap > 0.0).map(|(_, &place)| place));
            }
            let Some(&site) = sites.get(measured).filter(|_| sites.len() < taken.len() + count)
            else {
                break;
            };
            let Ok(field) = search.field(grid, None, site) else { break };
            for (gap, &place) in gaps.iter_mut().zip(candidates.iter()) {
                *gap = gap.min(field.cost_from(place).unwrap_or(0.0));
            }
        }
        sites.split_off(taken.len())
    }
}

/// The roomy places of the area, unless they are too small a part of it to spread sites over.
fn candidates(grid: &Grid, anchor: Place) -> Vec<Place> {
    let in_area = || every_place(grid).filter(|&place| grid.may_connect(anchor, place));
    let narrowed = grid.narrowed_for(ELBOW_ROOM);
    let roomy: Vec<Place> = in_area().filter(|&place| narrowed.is_open(place)).collect();
    if roomy.len() >= (grid.area_size(anchor) / 10).max(100) { roomy } else { in_area().collect() }
}
