//! Where a match's bases and destinations are.

use enfilade_nav::{Cell, Graph, HexLayout, Place, Places, Search, Sector, Vec3};

use crate::{Ground, GroundSearch, Level, LevelProblem, Mark, Tiles};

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

pub(crate) fn find(level: &Level) -> Result<Sites, LevelProblem> {
    check_size(level)?;
    let ground = level.ground();
    let marked_bases = [
        site_of(level, Mark::BlueBase, "blue base")?,
        site_of(level, Mark::OrangeBase, "orange base")?,
    ];
    let mut destinations = (1..=9)
        .filter_map(|number| site_of(level, Mark::Destination(number), "destination").transpose())
        .collect::<Result<Vec<_>, _>>()?;
    let placed_destinations = destinations.is_empty();

    let marked = marked_bases.iter().flatten().chain(&destinations).next().copied();
    let anchor = match marked {
        Some(place) => place,
        None => ground.place_at(level.chosen_area()?).ok_or(LevelProblem::NoRoom)?,
    };
    let mut spreader = Spreader { ground, anchor, candidates: None };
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
        if !ground.joins(blue, place) {
            let [there, home] = [place, blue].map(|place| ground.position(place));
            let why = match ground.may_connect(blue, place) || ground.may_connect(place, blue) {
                true => Some("links lead only one way between them".to_owned()),
                false => level.barriers(home, &[there])[0].map(|barrier| barrier.to_string()),
            };
            let [site, base] = [there, home].map(|position| level.point_text(position));
            return Err(LevelProblem::CutOff {
                what,
                site: site.into(),
                base: base.into(),
                why: why.map(String::into_boxed_str),
            });
        }
    }
    if placed_destinations {
        destinations = spreader.spread(&[blue, orange], PLACED_DESTINATIONS);
    }
    Ok(Sites {
        bases: [blue, orange].map(|base| ground.position(base)),
        destinations: destinations.into_iter().map(|place| ground.position(place)).collect(),
        placed_bases: marked_bases.contains(&None),
        placed_destinations,
    })
}

/// The place of the site that `mark` stands for, if the level has one. Of several on a mesh, the first counts.
fn site_of(level: &Level, mark: Mark, what: &'static str) -> Result<Option<Place>, LevelProblem> {
    let mut positions = level.marks().iter().filter(|found| found.1 == mark).map(|found| found.0);
    match level.ground().tiles() {
        Some(tiles) => {
            Ok(middle_of(tiles, &positions.map(|at| tiles.cell_at(at)).collect::<Vec<_>>()))
        }
        None => {
            let place = |position| {
                level.place_near(position).ok_or(LevelProblem::OffTheMesh { what, position })
            };
            positions.next().map(place).transpose()
        }
    }
}

/// The middle one of `cells`. Ties go toward the level's centre and then
/// clockwise round it, so that a symmetric level gets symmetric sites.
fn middle_of(tiles: Tiles, cells: &[Cell]) -> Option<Place> {
    // Whole numbers tie exactly. These count half cells along a row of hexagons, and rows across them.
    let (units, weights) = match tiles.layout() {
        None => ((1.0, 1.0), (1, 1)),
        Some(HexLayout::OddRows | HexLayout::EvenRows) => ((0.5, HexLayout::PITCH), (1, 3)),
        Some(_) => ((HexLayout::PITCH, 0.5), (3, 1)),
    };
    let point = |cell: Cell| {
        let centre = tiles.centre(cell);
        ((centre.x / units.0 + 0.5) as i128, (centre.z / units.1 + 0.5) as i128)
    };
    let dot = |a: (i128, i128), b: (i128, i128)| weights.0 * a.0 * b.0 + weights.1 * a.1 * b.1;
    let cells = || cells.iter().copied();
    let count = cells().count() as i128;
    let sum = cells().map(point).fold((0, 0), |sum, (column, row)| (sum.0 + column, sum.1 + row));
    let last = Cell::new(tiles.width() as i32 - 1, tiles.height() as i32 - 1);
    let [first, last] = [Cell::new(0, 0), last].map(point);
    let inward = (count * (first.0 + last.0) - 2 * sum.0, count * (first.1 + last.1) - 2 * sum.1);
    let rank = |cell: &Cell| {
        let (across, down) = (count * point(*cell).0 - sum.0, count * point(*cell).1 - sum.1);
        (
            dot((across, down), (across, down)),
            -dot((across, down), inward),
            across * inward.1 - down * inward.0,
        )
    };
    tiles.place(cells().min_by_key(rank)?)
}

pub(crate) fn check_size(level: &Level) -> Result<(), LevelProblem> {
    let is_vast = level.navmesh().is_some_and(|mesh| mesh.area() > Level::MAX_MATCH_AREA);
    if is_vast { Err(LevelProblem::TooMuchGround) } else { Ok(()) }
}

/// Where the first base goes in the area that holds `anchor`.
pub(crate) fn furthest_from(level: &Level, anchor: Place) -> Result<Vec3, LevelProblem> {
    let ground = level.ground();
    Ok(ground.position(Spreader { ground, anchor, candidates: None }.furthest_from(&[anchor])?))
}

/// Picks places in one area, each as far on foot from the earlier ones as can be.
struct Spreader<'a> {
    ground: &'a Ground,
    anchor: Place,
    candidates: Option<Vec<Place>>,
}

impl Spreader<'_> {
    fn furthest_from(&mut self, taken: &[Place]) -> Result<Place, LevelProblem> {
        self.spread(taken, 1).pop().ok_or(LevelProblem::NoRoom)
    }

    fn spread(&mut self, taken: &[Place], count: usize) -> Vec<Place> {
        let ground = self.ground;
        let candidates = self.candidates.get_or_insert_with(|| candidates(ground, self.anchor));
        let mut search = GroundSearch::default();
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
            let Ok(field) = search.field(ground, None, site) else { break };
            for (gap, &place) in gaps.iter_mut().zip(candidates.iter()) {
                *gap = gap.min(field.cost_from(place).unwrap_or(0.0));
            }
        }
        sites.split_off(taken.len())
    }
}

/// The roomy places of the area, unless they are too small a part of it to spread sites over.
fn candidates(ground: &Ground, anchor: Place) -> Vec<Place> {
    let in_area = || ground.places().filter(|&place| ground.joins(anchor, place));
    let narrowed = ground.narrowed_for(ELBOW_ROOM);
    let is_roomy = |&place: &Place| match &narrowed {
        Some(narrowed) => narrowed.is_open(place),
        None => {
            let (centre, reach) = (ground.position(place), (ELBOW_ROOM - ground.margin()).max(0.0));
            Sector::all().all(|sector| {
                let step = sector.direction() * reach;
                (ground.slide(centre, step, 0.0) - centre).flat().is_within(0.05, step)
            })
        }
    };
    let roomy: Vec<Place> = in_area().filter(is_roomy).collect();
    if roomy.len() >= (in_area().count() / 10).max(100) { roomy } else { in_area().collect() }
}
