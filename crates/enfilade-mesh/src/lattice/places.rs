//! A lattice as a [`Graph`] and as [`Places`].

use enfilade_nav::{AStar, ChangeLog, Graph, Place, Places, Vec3};

use super::{CLOSED, Lattice, column_at, stretches};
use crate::flat::Point;
use crate::{AreaCosts, Spot};

/// Metres from the mesh at which a position still has a place. The mesh stops short of walls, and what happens there counts.
const MARGIN: f32 = 1.5;

impl Graph for Lattice {
    #[inline]
    fn place_count(&self) -> usize {
        self.positions.len()
    }

    #[inline]
    fn moves(&self, from: Place, mut visit: impl FnMut(Place, f64)) {
        for step in self.moves[self.move_range(from)].iter().filter(|step| step.is_open) {
            visit(step.to, step.metres.into());
        }
    }

    #[inline]
    fn estimate(&self, from: Place, to: Place) -> f64 {
        // A little short, since the moves' lengths are rounded.
        f64::from(self.position(from).distance(self.position(to))) * (1.0 - 1e-6)
    }

    #[inline]
    fn is_open(&self, place: Place) -> bool {
        self.parts.get(place.index()).is_some_and(|&part| part != CLOSED)
    }

    #[inline]
    fn may_connect(&self, from: Place, to: Place) -> bool {
        self.is_open(from) && self.parts.get(from.index()) == self.parts.get(to.index())
    }

    fn changes(&self) -> &ChangeLog {
        &self.changes
    }
}

impl Places for Lattice {
    type Search = AStar;

    #[inline]
    fn position(&self, place: Place) -> Vec3 {
        self.positions.get(place.index()).copied().unwrap_or_default()
    }

    #[inline]
    fn place_at(&self, position: Vec3) -> Option<Place> {
        let column = column_at(Point::under(position.is_finite().then_some(position)?));
        let mut here =
            self.column(column).filter(|(_, at)| (at.y - position.y).abs() <= self.storey());
        match (here.next(), here.next()) {
            (Some((place, _)), None) => Some(place),
            _ => self.nearest_place(position, column),
        }
    }

    /// The storey is followed outward from `centre`, so it goes up ramps and over hills, but not over a ledge.
    fn within(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(Place, Vec3)) {
        let ([low, high], middle) =
            (self.columns_round(centre, radius), column_at(Point::under(centre)));
        let ground = self.place_at(centre).map_or(centre.y, |place| self.position(place).y);
        // Visits a column's places that are a step from `height`, and returns the height to go on from.
        let mut follow = |column: [i32; 2], height: f32| {
            let gap = |position: Vec3| (position.y - height).abs();
            let nearest =
                self.column(column).map(|(_, at)| at).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
            let height = nearest.filter(|&at| gap(at) <= self.storey()).map_or(height, |at| at.y);
            for (place, at) in
                self.column(column).filter(|(_, at)| centre.flat().is_within(radius, at.flat()))
            {
                if (at.y - height).abs().min((at.y - ground).abs()) <= self.storey() {
                    visit(place, at);
                }
            }
            height
        };
        let start = [0, 1].map(|axis| middle[axis].max(low[axis]).min(high[axis]));
        let mut row_heights = [ground; 2];
        let rows = (start[1]..=high[1])
            .map(|row| (row, 0))
            .chain((low[1]..start[1]).rev().map(|row| (row, 1)));
        for (row, half) in rows.filter(|_| low[0] <= high[0] && low[1] <= high[1]) {
            row_heights[half] = follow([start[0], row], row_heights[half]);
            (start[0] + 1..=high[0])
                .fold(row_heights[half], |height, column| follow([column, row], height));
            (low[0]..start[0])
                .rev()
                .fold(row_heights[half], |height, column| follow([column, row], height));
        }
    }

    #[inline]
    fn around(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(Place, Vec3)) {
        let [low, high] = self.columns_round(centre, radius);
        for row in low[1]..=high[1] {
            for (place, position) in
                (low[0]..=high[0]).flat_map(|column| self.column([column, row]))
            {
                if centre.flat().is_within(radius, position.flat()) {
                    visit(place, position);
                }
            }
        }
    }

    fn margin(&self) -> f32 {
        self.mesh.agent().radius
    }

    fn trace(&self, from: Vec3, to: Vec3, mut visit: impl FnMut(Place, f64)) {
        if ![from, to].into_iter().all(crate::geometry::is_in_limits) {
            return;
        }
        let (start, end, rise) =
            (Point::under(from), Point::under(to), f64::from(to.y) - f64::from(from.y));
        let length = ((end - start).dot(end - start) + rise * rise).sqrt();
        let mut underfoot = self.footing(from).map(|spot| (spot.polygon.index, spot.point()));
        stretches(start, end, |entry, exit| {
            let part = 0.5 * (entry + exit);
            let point = start.toward(end, part);
            let stop =
                underfoot.map(|(polygon, at)| self.mesh.walk(polygon, at, point, &AreaCosts::FREE));
            underfoot = stop.filter(|stop| stop.wall.is_none()).map(|stop| (stop.polygon, point));
            let y = underfoot.map_or(from.y + (rise * part) as f32, |(polygon, _)| {
                self.mesh.height_in(polygon, point)
            });
            if let Some(place) = self.place_at(point.at_height(y)) {
                visit(place, (exit - entry) * length);
            }
        });
    }

    /// The mesh keeps the radius that it was baked for from walls. A larger body's two sides are tried as well.
    fn fits(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let Some(start) = self.footing(from).filter(|_| to.is_finite()) else { return false };
        let spare = radius - self.mesh.agent().radius;
        let aside = (to - from).right().direction().unwrap_or(Vec3::new(1.0, 0.0, 0.0)) * spare;
        let side_fits = |offset: Vec3| {
            let ray = self.mesh.raycast(start, from + offset, &AreaCosts::FREE);
            ray.is_ok_and(|ray| {
                ray.wall.is_none() && Self::reaches(&self.mesh, ray.end, to + offset)
            })
        };
        Self::reaches(&self.mesh, start, to)
            && (spare <= 0.0 || (side_fits(aside) && side_fits(-aside)))
    }

    #[inline]
    fn slide(&self, from: Vec3, step: Vec3, _radius: f32) -> Vec3 {
        let end = self
            .mesh
            .nearest(from, MARGIN)
            .and_then(|spot| self.mesh.slide(spot, step, &AreaCosts::FREE).ok());
        end.map_or(from, Spot::position)
    }

    #[inline]
    fn sees(&self, eye: Vec3, target: Vec3) -> bool {
        let ends =
            if <[f32; 3]>::from(eye) <= target.into() { [eye, target] } else { [target, eye] };
        self.sight.is_clear(eye, target) && self.first_obstacle(ends[0], ends[1]).is_none()
    }

    #[inline]
    fn sight_distance(&self, eye: Vec3, direction: Vec3, limit: f32) -> f32 {
        let limit = limit.min(4.0 * crate::Geometry::MAX_COORDINATE);
        let way = direction * limit;
        limit
            * self
                .sight
                .clear_part(eye, way)
                .min(self.first_obstacle(eye, eye + way).unwrap_or(1.0))
    }
}

impl Lattice {
    /// Metres of height within which two points of one column are on the same storey.
    #[inline]
    fn storey(&self) -> f32 {
        0.65 * self.mesh.agent().height
    }

    /// Where a column has several places or none at this height: the nearest that can be walked to straight, or else the nearest.
    fn nearest_place(&self, position: Vec3, [column, row]: [i32; 2]) -> Option<Place> {
        let spot = self.footing(position);
        let mut best = (f32::INFINITY, None);
        for offset in [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, 1], [-1, 1], [1, -1]]
        {
            for (place, at) in
                self.column([column.saturating_add(offset[0]), row.saturating_add(offset[1])])
            {
                // A position may be as high as the head, but not far under the floor.
                let is_near =
                    (-self.storey()..=self.mesh.agent().height).contains(&(position.y - at.y));
                let gap = position.distance(at);
                if is_near && gap < best.0 && position.flat().is_within(MARGIN + 0.5, at.flat()) {
                    let is_walled_off =
                        spot.is_some_and(|spot| !Self::reaches(&self.mesh, spot, at));
                    let gap = if is_walled_off { gap + 100.0 } else { gap };
                    best = if gap < best.0 { (gap, Some(place)) } else { best };
                }
            }
        }
        best.1
    }

    #[inline]
    fn first_obstacle(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let opaque = self.mesh.obstacles.values().filter(|obstacle| obstacle.is_opaque);
        opaque.filter_map(|obstacle| obstacle.entry(from, to)).reduce(f32::min)
    }
}
