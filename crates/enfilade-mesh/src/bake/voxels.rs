//! One tile's walkable cells, on every storey, by `rerecast`.

use std::ops::Range;

use enfilade_nav::Vec3;
use rerecast::{Aabb3d, AreaType, CompactHeightfield, Heightfield, HeightfieldBuilder};

use super::raster::Raster;
use super::tiles::Tile;
use super::{BakeError, BakeSettings};
use crate::flat::{Point, extent_between, floor};
use crate::geometry::bounds_of;
use crate::{Area, Geometry};

/// The four ways from a cell, as `rerecast` numbers them.
pub(super) const WAYS: [[i32; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/// `rerecast` counts a column's storeys in six bits, and its cells in sixteen.
const MOST_STOREYS: usize = 60;
const MOST_CELLS_HIGH: f64 = 60_000.0;

/// The part of a cell by which voxels start below round heights, where rounding would toss floors between two of them.
const SINK: f64 = 0.07;

/// A span is a floor in one cell. Cells are counted from the corner of the tile's border.
pub(super) struct Voxels {
    field: CompactHeightfield,
    /// Each span's true height in metres, at the middle of its cell.
    pub(super) heights: Vec<f32>,
    /// The first cell, counted from the level's origin.
    first: [i32; 2],
    /// The height in metres of the lowest voxel's bottom.
    bottom: f64,
    pub(super) settings: BakeSettings,
}

impl Voxels {
    pub(super) fn new(
        geometry: &Geometry,
        tile: &Tile,
        settings: &BakeSettings,
    ) -> Result<Self, BakeError> {
        let (border, cell_height) =
            (i32::from(settings.border_cells()), f64::from(settings.cell_height));
        let floors = || {
            tile.triangles
                .iter()
                .filter(|(_, is_floor)| *is_floor)
                .map(|&(index, _)| geometry.corners_of(index as usize))
        };
        let (low, high) = bounds_of(floors().flatten());
        let mut voxels = Self {
            field: CompactHeightfield::default(),
            heights: Vec::new(),
            first: tile.key.map(|tiles| tiles * i32::from(settings.tile_cells) - border),
            bottom: ((f64::from(low.y) / cell_height).floor() - 2.0 - SINK) * cell_height,
            settings: *settings,
        };
        let too_tall = || BakeError::TooTall { near: voxels.middle() };
        let headroom = f64::from(settings.agent.height + settings.agent.climb) + 2.0 * cell_height;
        let top = f64::from(high.y) + headroom - voxels.bottom;
        if top / cell_height > MOST_CELLS_HIGH {
            return Err(too_tall());
        }
        let mut solid = voxels
            .rasterised(geometry, tile, top as f32)
            .ok_or_else(|| BakeError::Tangled { near: voxels.middle() })?;
        let (height, climb) = (settings.height_cells(), settings.climb_cells());
        solid.filter_low_hanging_walkable_obstacles(climb);
        solid.filter_ledge_spans(height, climb);
        solid.filter_walkable_low_height_spans(height);
        if top / cell_height > (MOST_STOREYS * usize::from(height)) as f64
            && most_storeys(&solid) > MOST_STOREYS
        {
            return Err(too_tall());
        }
        voxels.field = solid.into_compact(height, climb).map_err(|_| too_tall())?;
        voxels.field.erode_walkable_area(settings.radius_cells());
        voxels.measure_heights(floors());
        Ok(voxels)
    }

    fn rasterised(&self, geometry: &Geometry, tile: &Tile, top: f32) -> Option<Heightfield> {
        let BakeSettings { cell, cell_height, .. } = self.settings;
        let side = self.side() as f32 * cell;
        let aabb = Aabb3d { min: [0.0; 3].into(), max: [side, top, side].into() };
        let solid = HeightfieldBuilder { aabb, cell_size: cell, cell_height }.build().ok()?;
        let mut raster = Raster::new(solid, top / cell_height, self.settings.climb_cells());
        // From the tile's own corner, so that a far tile is measured as finely as a near one.
        let (origin, across, up) =
            (self.point([0, 0]), f64::from(cell).recip(), f64::from(cell_height).recip());
        let local = |corner: Vec3| {
            let offset = (Point::under(corner) - origin) * across;
            [offset.x as f32, ((f64::from(corner.y) - self.bottom) * up) as f32, offset.z as f32]
        };
        for &(index, is_floor) in &tile.triangles {
            let area = if is_floor { geometry.area_of(index as usize).number() + 1 } else { 0 };
            let [a, b, c] = geometry.corners_of(index as usize);
            raster.add([local(a), local(b), local(c)], AreaType(area));
        }
        Some(raster.solid)
    }

    /// A voxel's top is up to a cell above the ground, which would lift a crouching body over its cover.
    fn measure_heights(&mut self, floors: impl Iterator<Item = [Vec3; 3]>) {
        let BakeSettings { cell, cell_height, agent, .. } = self.settings;
        let top_of = |span: usize| {
            (self.bottom + f64::from(self.field.spans[span].y) * f64::from(cell_height)) as f32
        };
        let mut heights = vec![f32::MIN; self.field.spans.len()];
        let (origin, last) = (self.point([0, 0]), self.side() - 1);
        for [a, b, c] in floors {
            // Whole numbers are the middles of cells.
            let corners = [a, b, c].map(|corner| {
                (Point::under(corner) - origin) * f64::from(cell).recip() - Point::new(0.5, 0.5)
            });
            let normal = (b - a).cross(c - a);
            let slope = Point::new(normal.x.into(), normal.z.into()) * f64::from(-cell / normal.y);
            let [near, far] = [f64::min, f64::max]
                .map(|pick| pick(pick(corners[0].z, corners[1].z), corners[2].z));
            for row in (-floor(-near)).max(0)..=floor(far).min(last) {
                let Some((low, high)) = extent_between(&corners, row.into(), row.into()) else {
                    continue;
                };
                for column in (-floor(1e-6 - low)).max(0)..=floor(high + 1e-6).min(last) {
                    let y =
                        a.y + slope.dot(Point::new(column.into(), row.into()) - corners[0]) as f32;
                    for span in self.spans_at([column, row]) {
                        if (-0.01..=agent.climb + cell_height + cell).contains(&(top_of(span) - y))
                        {
                            heights[span] = heights[span].max(y);
                        }
                    }
                }
            }
        }
        for (span, height) in
            heights.iter_mut().enumerate().filter(|(_, height)| **height == f32::MIN)
        {
            *height = top_of(span) - 0.5 * cell_height;
        }
        self.heights = heights;
    }

    /// Cells along a side, with both borders.
    #[inline]
    pub(super) fn side(&self) -> i32 {
        i32::from(self.settings.tile_cells) + 2 * i32::from(self.settings.border_cells())
    }

    /// The columns and rows that are the tile's own.
    pub(super) fn own(&self) -> Range<i32> {
        let border = i32::from(self.settings.border_cells());
        border..border + i32::from(self.settings.tile_cells)
    }

    #[inline]
    pub(super) fn index(&self, [column, row]: [i32; 2]) -> usize {
        row as usize * usize::from(self.field.width) + column as usize
    }

    #[inline]
    pub(super) fn spans_at(&self, cell: [i32; 2]) -> Range<usize> {
        self.field.cells[self.index(cell)].index_range()
    }

    /// The kind of ground, if the body fits there.
    #[inline]
    pub(super) fn area(&self, span: usize) -> Option<Area> {
        Area::new(self.field.areas[span].0.wrapping_sub(1))
    }

    /// The span that is a step from one in `cell`, whether or not the body fits there.
    #[inline]
    pub(super) fn step(&self, cell: [i32; 2], span: usize, way: usize) -> Option<usize> {
        let storey = self.field.spans[span].con(way as u8)?;
        Some(self.spans_at(moved(cell, way)).start + usize::from(storey))
    }

    /// A cell's low corner. The product is exact, so tiles agree on their seam and straight walls are straight.
    pub(super) fn point(&self, [column, row]: [i32; 2]) -> Point {
        Point::new((self.first[0] + column).into(), (self.first[1] + row).into())
            * f64::from(self.settings.cell)
    }

    pub(super) fn middle(&self) -> Vec3 {
        let middle = self.point([self.side() / 2; 2]);
        Point::new(middle.x.round(), middle.z.round()).at_height(self.bottom.round() as f32 + 0.0)
    }
}

#[inline]
pub(super) fn moved([column, row]: [i32; 2], way: usize) -> [i32; 2] {
    [column + WAYS[way][0], row + WAYS[way][1]]
}

fn most_storeys(solid: &Heightfield) -> usize {
    let storeys = |&lowest: &Option<_>| {
        let spans = std::iter::successors(lowest, |&key| solid.span(key).next);
        spans.filter(|&key| solid.span(key).area.is_walkable()).count()
    };
    solid.spans.iter().map(storeys).max().unwrap_or(0)
}
