//! Round bodies among a grid's walls.

use super::line::Line;
use super::{Cell, Grid, Terrain};
use crate::Vec3;

/// Metres by which a body may overlap a wall, so that rounding never wedges one that just touches.
const SLACK: f32 = 1e-3;

/// Even a point keeps this many metres from walls, so that it never cuts a corner.
const LEAST_RADIUS: f32 = 2.0 * SLACK;

/// A thinner body slides as if it had this radius in metres, which bounds the number of substeps.
const LEAST_SLIDING_RADIUS: f32 = 0.05;

/// Half a cell, in metres.
const HALF: f32 = 0.5;

impl Grid {
    /// The grid for a body wider than a cell: wherever it cannot stand becomes [`Terrain::Water`].
    ///
    /// A body of up to 0.5 m in radius fits along every legal move. For a wider one, search on this
    /// grid, and then [smooth](crate::Smoother) on the original with the true radius.
    pub fn narrowed_for(&self, radius: f32) -> Self {
        // Per cell, the gap along its row to the nearest blocked cell; columns then combine the rows.
        let mut gaps = vec![0.0_f32; self.terrain.len()];
        for (row, gaps) in self.terrain.chunks(self.width).zip(gaps.chunks_mut(self.width)) {
            let mut run = -HALF;
            for (terrain, gap) in row.iter().zip(gaps.iter_mut()) {
                run = if terrain.is_walkable() { run + 1.0 } else { -HALF };
                *gap = run.max(0.0);
            }
            run = -HALF;
            for (terrain, gap) in row.iter().zip(gaps).rev() {
                run = if terrain.is_walkable() { run + 1.0 } else { -HALF };
                *gap = gap.min(run.max(0.0));
            }
        }
        let needed = (radius - SLACK).max(0.0);
        let reach = (needed + HALF).min(self.height as f32) as i32;
        let is_cramped = |cell: Cell| {
            (0..=reach).flat_map(|rows| [rows, -rows]).any(|rows| {
                let across =
                    self.place(cell.offset((0, rows))).map_or(0.0, |place| gaps[place.index()]);
                let down = (rows.abs() as f32 - HALF).max(0.0);
                across * across + down * down < needed * needed
            })
        };
        let narrowed = |(cell, &terrain): (Cell, &Terrain)| {
            if terrain.is_walkable() && is_cramped(cell) { Terrain::Water } else { terrain }
        };
        Self::build(
            self.width,
            self.height,
            self.cells().zip(&self.terrain).map(narrowed).collect(),
        )
    }

    pub(super) fn body_fits(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let needed = radius.max(LEAST_RADIUS) - SLACK;
        if needed > Self::MAX_SIDE as f32 {
            return false;
        }
        let reach = needed as i32 + 1;
        let mut line = Line::new(from, to);
        loop {
            let Some(place) = self.place(line.cell) else { return false };
            if !self.terrain[place.index()].is_walkable() {
                return false;
            }
            if reach > 1 || self.moves[place.index()] != u8::MAX {
                let corners =
                    (line.cell.offset((-reach, -reach)), line.cell.offset((reach, reach)));
                if self.blocked_between(corners).any(|wall| passes_within(from, to, wall, needed)) {
                    return false;
                }
            }
            if !line.advance() {
                return true;
            }
        }
    }

    #[inline]
    pub(super) fn slide_body(&self, from: Vec3, step: Vec3, radius: f32) -> Vec3 {
        let step = step.flat();
        let among_open_cells = |place: crate::Place| self.moves[place.index()] == u8::MAX;
        if step.x.abs().max(step.z.abs()) + radius <= 1.0
            && step.is_finite()
            && self.place(Cell::at(from)).is_some_and(among_open_cells)
        {
            return from + step;
        }
        self.slide_along_walls(from, step, radius)
    }

    fn slide_along_walls(&self, from: Vec3, step: Vec3, radius: f32) -> Vec3 {
        let widest = Self::MAX_SIDE as f32;
        if !(from.is_finite() && step.is_finite() && radius <= widest) {
            return from;
        }
        let radius = radius.max(LEAST_SLIDING_RADIUS);
        let step = step.clamp_length(2.0 * widest);
        // No substep carries the centre as far as the wall, so a body cannot tunnel.
        let substeps = (step.length() / (0.9 * radius)) as u32 + 1;
        let substep = step * (1.0 / substeps as f32);
        let mut position = from;
        for _ in 0..substeps {
            match self.pushed_clear(position + substep, radius) {
                Some(clear) => position = clear,
                None => break,
            }
        }
        position
    }

    /// Pushes a body out of the walls, deepest first so that it does not snag on seams between cells.
    fn pushed_clear(&self, mut position: Vec3, radius: f32) -> Option<Vec3> {
        let extent = Vec3::new(radius - SLACK, 0.0, radius - SLACK);
        for _ in 0..4 {
            let (mut nearest, mut least) = (None, extent.x * extent.x);
            for wall in
                self.blocked_between((Cell::at(position - extent), Cell::at(position + extent)))
            {
                let away = away_from(wall, position);
                if away.length_squared() < least {
                    (nearest, least) = (Some(away), away.length_squared());
                }
            }
            let Some(away) = nearest else { return Some(position) };
            position += away.direction()? * radius - away;
        }
        None
    }

    #[inline]
    fn blocked_between(&self, (low, high): (Cell, Cell)) -> impl Iterator<Item = Cell> {
        (low.row..high.row + 1)
            .flat_map(move |row| {
                (low.column..high.column + 1).map(move |column| Cell::new(column, row))
            })
            .filter(|&cell| !self.terrain(cell).is_walkable())
    }
}

/// The horizontal vector to `point` from the nearest point of `cell`.
#[inline]
fn away_from(cell: Cell, point: Vec3) -> Vec3 {
    let offset = point - cell.centre();
    Vec3::new(offset.x - offset.x.clamp(-HALF, HALF), 0.0, offset.z - offset.z.clamp(-HALF, HALF))
}

/// Whether a segment that does not enter `cell` comes within `distance` of it.
#[inline]
fn passes_within(from: Vec3, to: Vec3, cell: Cell, distance: f32) -> bool {
    let along = (to - from).flat();
    let centre = (cell.centre() - from).flat();
    let (squared, span) = (distance * distance, along.length_squared());
    let gap = centre.dot(along.right()).abs() - HALF * (along.x.abs() + along.z.abs());
    if gap > 0.0 && gap * gap >= squared * span {
        return false;
    }
    let corner_is_near = |(x, z): (f32, f32)| {
        let corner = centre + Vec3::new(x, 0.0, z);
        let aside = corner.dot(along.right());
        (0.0..span).contains(&corner.dot(along)) && aside * aside < squared * span
    };
    [from, to].iter().any(|&end| away_from(cell, end).length_squared() < squared)
        || [(-HALF, -HALF), (HALF, -HALF), (-HALF, HALF), (HALF, HALF)]
            .into_iter()
            .any(corner_is_near)
}
