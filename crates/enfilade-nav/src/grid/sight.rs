//! What stops a line of sight on a grid.

use super::line::Line;
use super::{Grid, Terrain};

impl Grid {
    /// The part of the line, from 0 to 1, that lies before its first obstruction, if it has one.
    /// It starts `height` metres up, and climbs by `rise`.
    #[inline]
    pub(super) fn first_obstruction(&self, mut line: Line, height: f32, rise: f32) -> Option<f64> {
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
