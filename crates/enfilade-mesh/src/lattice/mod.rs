//! Places about a metre apart on every storey of a navmesh, since its polygons are too coarse to hold danger.
//!
//! The ground is cut by a grid of one-metre columns. A place is a part of one column's ground that can
//! all be walked to in a straight line from the place's position. A move is a straight walk between two
//! places. Where two touch round a corner and have no other way between them, a *joint* on their
//! border gives them one. So two places are connected exactly when their ground is.

mod lay;
mod places;

use std::ops::Range;

use enfilade_nav::{ChangeLog, Place, Places, Vec3};

use crate::flat::{Point, floor};
use crate::sight::Sight;
use crate::sparse::Squares;
use crate::{AreaCosts, Geometry, MeshError, NavMesh, Obstacle, ObstacleId, Spot};

/// A [`NavMesh`] and its level as [`Places`], so that layers, cover and position queries work on it as on a grid.
///
/// Walking follows the mesh, and sight the level's triangles. Walls are no places, and a place is
/// closed only while an obstacle stands on it. Links are not moves, and areas cost nothing here:
/// to charge for one, fill a layer from [`NavMesh::area_of`].
///
/// ```
/// use enfilade_mesh::{BakeSettings, Baker, Geometry, Lattice};
/// use enfilade_nav::{RouteRequest, Router, Vec3};
///
/// let floor = [[0.0, 0.0, 0.0], [0.0, 0.0, 20.0], [20.0, 0.0, 20.0], [20.0, 0.0, 0.0]];
/// let geometry = Geometry::new(floor.map(Vec3::from).to_vec(), vec![[0, 1, 2], [0, 2, 3]])?;
/// let lattice = Lattice::new(Baker::new(&geometry, BakeSettings::default()).bake()?, &geometry);
///
/// let request = RouteRequest::new(Vec3::new(2.0, 0.0, 2.0), Vec3::new(5.0, 0.0, 6.0));
/// assert_eq!(Router::for_level(&lattice).route(&lattice, &request)?.length(), 5.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lattice {
    mesh: NavMesh,
    sight: Sight,
    /// Column by column, in rows.
    positions: Vec<Vec3>,
    columns: Squares<Range<u32>>,
    /// The first and the last column that has a place, along each axis.
    extent: [[i32; 2]; 2],
    /// Where each place's moves start, and where the last one's end.
    first_moves: Vec<u32>,
    moves: Vec<Move>,
    /// Each place's connected part, or `CLOSED`.
    parts: Vec<u32>,
    changes: ChangeLog,
}

const CLOSED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Move {
    to: Place,
    metres: f32,
    is_open: bool,
}

impl Lattice {
    /// Lays places over `mesh`, with `geometry` to block sight. After a rebake, make a new one.
    pub fn new(mesh: NavMesh, geometry: &Geometry) -> Self {
        // Ground under an obstacle has places too, which open when it goes.
        let laid = match mesh.obstacles.is_empty() {
            true => lay::places(&mesh),
            false => lay::places(&mesh.without_obstacles()),
        };
        let mut columns: Squares<Range<u32>> = Squares::default();
        let mut extent = [[i32::MAX; 2], [i32::MIN; 2]];
        for (place, &column) in (0..).zip(&laid.columns) {
            let range = columns.entry(column);
            *range = if range.end == 0 { place } else { range.start }..place + 1;
            extent = [
                [0, 1].map(|axis| extent[0][axis].min(column[axis])),
                [0, 1].map(|axis| extent[1][axis].max(column[axis])),
            ];
        }
        let first_move = |place: u32| laid.moves.partition_point(|&[from, _]| from < place) as u32;
        let walk = |&[from, to]: &[u32; 2]| Move {
            to: Place(to),
            metres: laid.positions[from as usize].distance(laid.positions[to as usize]),
            is_open: true,
        };
        // Whatever was measured on another lattice must not pass for current here, even if only a window differs.
        let points = laid.positions.iter().copied().chain(geometry.corners().flatten());
        let words = points.flat_map(bits).chain(laid.moves.iter().flatten().copied());
        let mut lattice = Self {
            sight: Sight::new(geometry),
            columns,
            extent,
            first_moves: (0..=laid.positions.len() as u32).map(first_move).collect(),
            moves: laid.moves.iter().map(walk).collect(),
            parts: vec![0; laid.positions.len()],
            changes: ChangeLog::new(words),
            positions: laid.positions,
            mesh,
        };
        for obstacle in lattice.mesh.obstacles.values().cloned().collect::<Vec<_>>() {
            lattice.look_again(&obstacle);
        }
        lattice.label_parts();
        lattice
    }

    /// The navmesh.
    pub fn mesh(&self) -> &NavMesh {
        &self.mesh
    }

    /// [Carves](NavMesh::carve) an obstacle, and closes the places and moves that it covers.
    ///
    /// No place is added, so a gap under a metre wide beside it may be open on the mesh and closed here.
    pub fn carve(&mut self, obstacle: Obstacle) -> ObstacleId {
        let handle = self.mesh.carve(obstacle.clone());
        self.look_again(&obstacle);
        self.label_parts();
        handle
    }

    /// Takes an obstacle away, and opens what it closed.
    pub fn uncarve(&mut self, obstacle: ObstacleId) -> Result<Obstacle, MeshError> {
        let obstacle = self.mesh.uncarve(obstacle)?;
        self.look_again(&obstacle);
        self.label_parts();
        Ok(obstacle)
    }

    /// The first and the last column that may hold a place within `radius` metres.
    #[inline]
    fn columns_round(&self, centre: Vec3, radius: f32) -> [[i32; 2]; 2] {
        let [low, high] = [-radius, radius]
            .map(|reach| column_at(Point::under(centre + Vec3::new(reach, 0.0, reach))));
        [
            [0, 1].map(|axis| low[axis].max(self.extent[0][axis])),
            [0, 1].map(|axis| high[axis].min(self.extent[1][axis])),
        ]
    }

    #[inline]
    fn column(&self, column: [i32; 2]) -> impl Iterator<Item = (Place, Vec3)> + Clone + '_ {
        let places = self.columns.get(column).cloned().unwrap_or_default();
        places.map(|place| (Place(place), self.positions[place as usize]))
    }

    #[inline]
    fn move_range(&self, from: Place) -> Range<usize> {
        match self.first_moves.get(from.index()..from.index() + 2) {
            Some(&[first, end]) => first as usize..end as usize,
            _ => 0..0,
        }
    }

    /// The spot at a position that is on the ground, give or take rounding and a step.
    #[inline]
    fn footing(&self, position: Vec3) -> Option<Spot> {
        self.mesh.nearest(position, 0.01)
    }

    /// Whether a straight walk from `from` ends at `to`, and not at a wall or on another storey.
    #[inline]
    fn reaches(mesh: &NavMesh, from: Spot, to: Vec3) -> bool {
        let stop = mesh.walk(from.polygon.index, from.point(), Point::under(to), &AreaCosts::FREE);
        stop.wall.is_none()
            && (mesh.height_in(stop.polygon, stop.point) - to.y).abs() < 0.75 * mesh.agent().height
    }

    fn look_again(&mut self, obstacle: &Obstacle) {
        let bounds = obstacle.reach(self.mesh.agent());
        // A move is at most three metres long, so both its ends are among these.
        let radius = 0.5 * bounds.low.distance(bounds.high) as f32 + 3.0;
        let words = obstacle.points.iter().copied().flat_map(bits);
        let shape = words
            .fold(self.mesh.revision() as u32, |sum, word| sum.wrapping_mul(31).wrapping_add(word));
        let mut places = Vec::new();
        self.around(
            bounds.low.toward(bounds.high, 0.5).at_height(0.0),
            radius,
            |place, position| places.push((place, position)),
        );
        for (place, position) in places {
            let spot = self.footing(position);
            let mut has_changed =
                obstacle.is_opaque || spot.is_none() != (self.parts[place.index()] == CLOSED);
            self.parts[place.index()] = if spot.is_some() { 0 } else { CLOSED };
            for index in self.move_range(place) {
                // Always tried from the lower number, so that a move and its reverse agree.
                let (other, there) =
                    (self.moves[index].to, self.positions[self.moves[index].to.index()]);
                let (first, second) =
                    if place < other { (position, there) } else { (there, position) };
                let is_open = self
                    .footing(second)
                    .and(self.footing(first))
                    .is_some_and(|from| Self::reaches(&self.mesh, from, second));
                has_changed |=
                    std::mem::replace(&mut self.moves[index].is_open, is_open) != is_open;
            }
            if has_changed {
                self.changes.record(place, shape);
            }
        }
    }

    fn label_parts(&mut self) {
        const UNSEEN: u32 = CLOSED - 1;
        self.parts.iter_mut().for_each(|part| *part = (*part).max(UNSEEN));
        let mut open = Vec::new();
        for seed in 0..self.parts.len() as u32 {
            open.push(Place(seed));
            while let Some(place) = open.pop() {
                if self.parts[place.index()] == UNSEEN {
                    self.parts[place.index()] = seed;
                    open.extend(
                        self.moves[self.move_range(place)]
                            .iter()
                            .filter(|step| step.is_open)
                            .map(|step| step.to),
                    );
                }
            }
        }
    }
}

fn bits(point: Vec3) -> [u32; 3] {
    <[f32; 3]>::from(point).map(f32::to_bits)
}

/// Columns have their middles at whole metres, as a grid's cells do.
#[inline]
fn column_at(point: Point) -> [i32; 2] {
    [floor(point.x + 0.5), floor(point.z + 0.5)]
}

/// Visits the stretches of a line that lie in one column each, as parts of the way along it.
#[inline]
fn stretches(from: Point, to: Point, mut visit: impl FnMut(f64, f64)) {
    let [first, last] = [from, to].map(column_at);
    let mut column = first;
    let mut entry = 0.0;
    loop {
        let exits = [(0, from.x, to.x), (1, from.z, to.z)].map(|(axis, from, to)| {
            match last[axis].cmp(&column[axis]) as i32 {
                0 => f64::INFINITY,
                way => (f64::from(column[axis]) + 0.5 * f64::from(way) - from) / (to - from),
            }
        });
        let axis = usize::from(exits[1] < exits[0]);
        let exit = exits[axis].min(1.0);
        if exit > entry {
            visit(entry, exit);
        }
        if column == last {
            return;
        }
        entry = exit;
        column[axis] += last[axis].cmp(&column[axis]) as i32;
    }
}
