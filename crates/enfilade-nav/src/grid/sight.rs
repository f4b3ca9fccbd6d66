//! What stops a line of sight on a grid.

use super::line::Line;
use super::{Cell, Grid, Terrain};
use crate::Vec3;

impl Grid {
    /// True only if `cell` stops the line. It says false for one that passes near an edge, or ends close by.
    #[inline]
    pub(super) fn surely_stops(&self, cell: Cell, low: Vec3, high: Vec3) -> bool {
        let (way, offset) = ((high - low).flat(), (cell.centre() - low).flat());
        let (span, along) = (way.x.abs() + way.z.abs(), offset.dot(way));
        offset.dot(way.right()).abs() < 0.49 * span
            && along > 0.51 * span
            && along < way.length_squared() - 0.51 * span
            && span < 2048.0
            && self.terrain(cell).hides(high.y.into())
    }

    /// The part of the line, from 0 to 1, that lies before its first obstruction, if it has one.
    /// It starts `height` metres up, climbs by `rise`, and is left in the cell where it stopped.
    #[inline]
    pub(super) fn first_obstruction(&self, line: &mut Line, height: f32, rise: f32) -> Option<f64> {
        let height_at = |part: f64| f64::from(height) + part * f64::from(rise);
        loop {
            let terrain = self.terrain(line.cell);
            if terrain != Terrain::Floor
                && terrain.hides(height_at(line.entry()).min(height_at(line.exit())))
            {
                return Some(line.entry());
            }
            // A line may graze one corner, but not slip between two that touch.
            if let Some(sides) = line.corner_ahead()
                && sides.iter().all(|&side| self.terrain(side) != Terrain::Floor)
                && sides.iter().all(|&side| self.terrain(side).hides(height_at(line.exit())))
            {
                return Some(line.exit());
            }
            if !line.advance() {
                return None;
            }
        }
    }
}
