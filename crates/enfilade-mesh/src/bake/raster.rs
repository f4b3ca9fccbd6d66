//! Filling a tile's voxels from triangles.
//!
//! `rerecast` clips a triangle to every cell, which was half of a bake. A triangle is flat, so its highest
//! and lowest point in a cell lie on the border of its part of that row, and following that border is enough.

use std::ops::Range;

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

    pub(super) fn add(&mut self, [mut a, mut b, mut c]: [Corner; 3], area: AreaType) {
        let [low, high] = range_of([a[1], b[1], c[1]]);
        if high < 0.0 || low > self.top {
            return;
        }
        let order = |near: &mut Corner, far: &mut Corner| {
            (*near, *far) = if near[2] <= far[2] { (*near, *far) } else { (*far, *near) };
        };
        order(&mut a, &mut b);
        order(&mut b, &mut c);
        order(&mut a, &mut b);
        let flat = |corner: Corner| [corner[0], corner[1]];
        // Where the long side and the two short ones cross a line between rows.
        let chord = |z: f32| {
            let along = |from: Corner, to: Corner| {
                let part = (z - from[2]) / (to[2] - from[2]);
                [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part]
            };
            [along(a, c), if z < b[2] { along(a, b) } else { along(b, c) }]
        };
        let rows = self.cells([a[2], c[2]]);
        let mut near = if a[2] < 0.0 && c[2] > 0.0 { chord(0.0) } else { [flat(a); 2] };
        for row in rows {
            let z = row as f32;
            let far = if z + 1.0 < c[2] { chord(z + 1.0) } else { [flat(c); 2] };
            let middle = if z <= b[2] && b[2] <= z + 1.0 { flat(b) } else { near[1] };
            self.fill_row(row, [near[0], near[1], middle, far[1], far[0]], area);
            near = far;
        }
    }

    /// The cells between two coordinates. One that is only touched at its near border is left out.
    #[inline]
    fn cells(&self, [low, high]: [f32; 2]) -> Range<i32> {
        let whole = high as i32;
        let is_touched = high < 0.0 || (whole as f32 == high && low < high);
        (low as i32).max(0)..whole.saturating_add((!is_touched).into()).min(self.row.len() as i32)
    }

    /// `border` goes round the triangle's part of the row, as x and y.
    #[inline]
    fn fill_row(&mut self, row: i32, border: [[f32; 2]; 5], area: AreaType) {
        let [a, b, c, d, e] = border;
        let columns = self.cells(range_of([a[0], b[0], c[0], d[0], e[0]]));
        let heights = range_of([a[1], b[1], c[1], d[1], e[1]]);
        let Some(whole) = self.span(heights, area) else { return };
        let start = row as usize * self.row.len();
        let is_inside =
            |end: &[f32; 2], width: usize| end[0] >= 0.0 && end[0] <= width as i32 as f32;
        // A floor, or a wall across the row, is the same in each of its cells.
        if columns.is_empty()
            || (heights[1] - heights[0] < 1e-4)
            || (columns.len() == 1 && border.iter().all(|end| is_inside(end, self.row.len())))
        {
            return columns.for_each(|column| self.insert(start + column as usize, whole.clone()));
        }
        let last = columns.end - 1;
        let mut from = e;
        for to in border {
            let (left, right) = if from[0] <= to[0] { (from, to) } else { (to, from) };
            let column_of = |x: f32| (x as i32).max(columns.start).min(last) as usize;
            if is_inside(&to, self.row.len()) {
                widen(&mut self.row[column_of(to[0])], to[1]);
            }
            // Each line between columns that the side crosses, which counts for the cells on both sides of it.
            let first = if left[0] < 0.0 { 0 } else { (left[0] as i32).saturating_add(1) };
            let end = if right[0] < 0.0 { 0 } else { (right[0] as i32).min(columns.end) + 1 };
            let slope = (right[1] - left[1]) / (right[0] - left[0]);
            for line in first..end {
                let y = left[1] + (line as f32 - left[0]) * slope;
                widen(&mut self.row[(line - 1).max(columns.start) as usize], y);
                widen(&mut self.row[line.min(last) as usize], y);
            }
            from = to;
        }
        for column in columns {
            let heights = std::mem::replace(&mut self.row[column as usize], EMPTY);
            if let Some(span) = self.span(heights, area) {
                self.insert(start + column as usize, span);
            }
        }
    }

    #[inline]
    fn span(&self, [low, high]: [f32; 2], area: AreaType) -> Option<Span> {
        let (min, top) = ((low as i32).max(0), if high < self.top { high } else { self.top });
        let max = top as i32 + i32::from((top as i32 as f32) < top);
        (high >= 0.0 && low <= self.top).then(|| Span {
            min: min as u16,
            max: max.max(min + 1) as u16,
            area,
            next: None,
        })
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

/// By comparisons, which are one instruction each where `f32::min` must look for NaN.
#[inline]
fn widen([low, high]: &mut [f32; 2], value: f32) {
    (*low, *high) =
        (if value < *low { value } else { *low }, if value > *high { value } else { *high });
}

#[inline]
fn range_of<const N: usize>(values: [f32; N]) -> [f32; 2] {
    let mut range = EMPTY;
    values.into_iter().for_each(|value| widen(&mut range, value));
    range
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
