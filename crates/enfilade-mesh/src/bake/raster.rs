//! Filling a tile's voxels from triangles.
//!
//! `rerecast` clips a triangle to every cell, which was half of a bake. A triangle is flat, so its highest
//! and lowest point in a cell lie on the border of its part of that row, and following that border is enough.

use rerecast::{AreaType, Heightfield, Span};

/// x, y and z in cells from the tile's corner.
pub(super) type Corner = [f32; 3];

const EMPTY: [f32; 2] = [f32::MAX, f32::MIN];

pub(super) struct Raster {
    pub(super) solid: Heightfield,
    /// The lowest and highest point so far in each column of the present row.
    row: Vec<[f32; 2]>,
    /// Cells up to the highest that matters, and in a step.
    top: f32,
    climb: u16,
}

impl Raster {
    pub(super) fn new(solid: Heightfield, top: f32, climb: u16) -> Self {
        Self { row: vec![EMPTY; solid.width.into()], solid, top, climb }
    }

    pub(super) fn add(&mut self, corners: [Corner; 3], area: AreaType) {
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            let [a, b, c] = corners.map(|corner| corner[axis]);
            [a.min(b).min(c), a.max(b).max(c)]
        });
        if ys[1] < 0.0 || ys[0] > self.top {
            return;
        }
        for row in self.cells(zs) {
            let (near, far) = (row as f32, row as f32 + 1.0);
            let (mut lines, mut count) = ([[[0.0; 2]; 2]; 5], 0);
            // Where the sides leave the row, on its near and its far border.
            let mut exits = [None; 2];
            for side in 0..3 {
                let (a, b) = (corners[side], corners[(side + 1) % 3]);
                let (a, b) = if a[2] <= b[2] { (a, b) } else { (b, a) };
                if b[2] < near || a[2] > far {
                    continue;
                }
                let at = |z: f32| {
                    let part = (z - a[2]) / (b[2] - a[2]);
                    [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part]
                };
                let leaves = [a[2] < near, b[2] > far];
                let ends = [
                    if leaves[0] { at(near) } else { [a[0], a[1]] },
                    if leaves[1] { at(far) } else { [b[0], b[1]] },
                ];
                (lines[count], count) = (ends, count + 1);
                for border in (0..2).filter(|&border| leaves[border]) {
                    if let Some(other) = exits[border].replace(ends[border]) {
                        (lines[count], count) = ([other, ends[border]], count + 1);
                    }
                }
            }
            self.fill_row(row, &lines[..count], xs, area);
        }
    }

    /// The cells between two coordinates. One that is only touched at its near border is left out.
    #[inline]
    fn cells(&self, [low, high]: [f32; 2]) -> std::ops::Range<usize> {
        let (first, whole) = (low as usize, high as usize);
        let end = if high < 0.0 || (whole as f32 == high && low < high) {
            whole
        } else {
            whole.saturating_add(1)
        };
        first..end.min(self.row.len())
    }

    /// `lines` are the border of the triangle's part of the row, as x and y.
    #[inline]
    fn fill_row(&mut self, row: usize, lines: &[[[f32; 2]; 2]], xs: [f32; 2], area: AreaType) {
        let extent = lines
            .as_flattened()
            .iter()
            .fold(EMPTY, |[low, high], end| [low.min(end[0]), high.max(end[0])]);
        let columns = self.cells([extent[0].max(xs[0]), extent[1].min(xs[1])]);
        let Some(last) = columns.clone().next_back() else { return };
        for &[a, b] in lines {
            let (a, b) = if a[0] <= b[0] { (a, b) } else { (b, a) };
            if b[0] < 0.0 || a[0] > last as f32 + 1.0 {
                continue;
            }
            let slope = (b[1] - a[1]) / (b[0] - a[0]);
            let column_of = |x: f32| (x as usize).max(columns.start).min(last);
            for column in column_of(a[0])..column_of(b[0]) + 1 {
                let (left, right) = (column as f32, column as f32 + 1.0);
                let enters = if a[0] < left && b[0] > left {
                    a[1] + (left - a[0]) * slope
                } else if a[0] < left {
                    b[1]
                } else {
                    a[1]
                };
                let leaves = if b[0] > right && a[0] < right {
                    a[1] + (right - a[0]) * slope
                } else if b[0] > right {
                    a[1]
                } else {
                    b[1]
                };
                let [low, high] = &mut self.row[column];
                (*low, *high) = (low.min(enters.min(leaves)), high.max(enters.max(leaves)));
            }
        }
        for column in columns {
            let [low, high] = std::mem::replace(&mut self.row[column], EMPTY);
            if high >= 0.0 && low <= self.top {
                let (min, high) = (low as u16, high.min(self.top));
                let max = (high as u16 + u16::from(f32::from(high as u16) < high)).max(min + 1);
                self.insert(row * self.row.len() + column, Span { min, max, area, next: None });
            }
        }
    }

    /// Adds a span to a column, as one with those that it touches.
    #[inline]
    fn insert(&mut self, column: usize, mut span: Span) {
        let Heightfield { spans: lowest, allocated_spans: spans, .. } = &mut self.solid;
        let (mut below, mut next, mut joined) = (None, lowest[column], None);
        while let Some(key) = next {
            let other = &spans[key];
            if other.min > span.max {
                break;
            }
            next = other.next;
            if other.max < span.min {
                below = Some(key);
                continue;
            }
            // The top decides whether it can be walked on, and anything within a step of the top counts as the top.
            if other.max > span.max.saturating_add(self.climb) {
                span.area = other.area;
            } else if other.max.saturating_add(self.climb) >= span.max {
                span.area = AreaType(span.area.0.max(other.area.0));
            }
            (span.min, span.max) = (span.min.min(other.min), span.max.max(other.max));
            if joined.is_some() {
                spans.remove(key);
            }
            joined = joined.or(Some(key));
        }
        span.next = next;
        match (joined, below) {
            (Some(key), _) => spans[key] = span,
            (None, Some(below)) => spans[below].next = Some(spans.insert(span)),
            (None, None) => lowest[column] = Some(spans.insert(span)),
        }
    }
}

#[cfg(test)]
mod tests {
    use enfilade_nav::Dice;
    use rerecast::{Aabb3d, HeightfieldBuilder};

    use super::*;

    #[test]
    fn it_fills_the_voxels_that_rerecast_fills() {
        let aabb = Aabb3d { min: [0.0; 3].into(), max: [12.0, 30.0, 12.0].into() };
        let empty = HeightfieldBuilder { aabb, cell_size: 1.0, cell_height: 1.0 }.build().unwrap();
        let column = |solid: &Heightfield, cell: usize| {
            let keys = std::iter::successors(solid.spans[cell], |&key| solid.span(key).next);
            keys.map(|key| [solid.span(key).min, solid.span(key).max]).collect::<Vec<_>>()
        };
        let (mut dice, mut differences, mut filled) = (Dice::new(&[1]), 0, 0);
        for _ in 0..2000 {
            let (mut ours, mut theirs) = (Raster::new(empty.clone(), 30.0, 2), empty.clone());
            for _ in 0..3 {
                let mut corners = [0; 3].map(|_| {
                    [[-4.0, 16.0], [1.0, 29.0], [-4.0, 16.0]]
                        .map(|[low, high]| dice.between(low, high))
                });
                if dice.chance(0.3) {
                    corners[2] = [corners[1][0], corners[2][1], corners[1][2]];
                }
                ours.add(corners, AreaType(1));
                theirs.rasterize_triangle(corners.map(Into::into), AreaType(1), 2).unwrap();
            }
            // Its first row and column also take in some of what lies before them.
            for cell in (12..144).filter(|cell| cell % 12 > 0) {
                filled += column(&theirs, cell).len();
                differences += usize::from(column(&ours.solid, cell) != column(&theirs, cell));
            }
        }
        // A height that rounds the other way.
        assert!(filled > 50_000 && differences < 20, "{differences} of {filled}");
    }
}
